/// The rule language, in which algebraic identities and machine peepholes are written; `docs/rules.md` teaches it.
///
/// [dev.whet.rules.RuleParser] turns a file into checked [dev.whet.rules.Rule]s. This package knows no opcode: a
/// [dev.whet.rules.Vocabulary] says what rules may mention, and a [dev.whet.rules.Rewriter] applies them.
///
/// It may use `source` and `tree`.
@NullMarked
package dev.whet.rules;

import org.jspecify.annotations.NullMarked;
