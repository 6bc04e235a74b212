#define SIZE 3 // a comment is no part of a macro
#define TWICE(x) ((x) + \
                  (x))
#define size size
#define SAY(c) write(c); write(10)
{ It's fine for a comment to hold an apostrophe, a " or a /*, and
#error is no directive in one. }
program macros;
const
  size = 48;
  linux = 1;
  motto = '{ no comment; /* nor this, it''s a string';
#include <stdio.d>
begin
  SAY(size + TWICE(TWICE(linux)) + SIZE);
#ifdef SIZE
#  if 0
  Skipped text needn't be DIESEL: ? @
#  elif defined(TWICE)
  SAY(65);
#  else
  SAY(66);
#  endif
#else
#  ifndef ABSENT
  SAY(67);
#  endif
#endif
#undef SIZE
#if !SIZE
  SAY(68)
#endif
end.
