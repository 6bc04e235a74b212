package dev.whet.target.x64.isa;

import static dev.whet.target.x64.isa.Format.ARITHMETIC;
import static dev.whet.target.x64.isa.Format.BARE;
import static dev.whet.target.x64.isa.Format.EITHER_WAY;
import static dev.whet.target.x64.isa.Format.IN_OPCODE;
import static dev.whet.target.x64.isa.Format.MOVE;
import static dev.whet.target.x64.isa.Format.MULTIPLY_CONSTANT;
import static dev.whet.target.x64.isa.Format.REG_REG_RM;
import static dev.whet.target.x64.isa.Format.REG_RM;
import static dev.whet.target.x64.isa.Format.REG_RM_REG;
import static dev.whet.target.x64.isa.Format.RM;
import static dev.whet.target.x64.isa.Format.RM_REG;
import static dev.whet.target.x64.isa.Format.SHIFT;
import static dev.whet.target.x64.isa.Format.TRANSFER;
import static dev.whet.target.x64.isa.Shape.COMMUTE;
import static dev.whet.target.x64.isa.Shape.CONSUME;
import static dev.whet.target.x64.isa.Shape.DEFINE;
import static dev.whet.target.x64.isa.Shape.EXCHANGE;
import static dev.whet.target.x64.isa.Shape.UPDATE;
import static dev.whet.target.x64.isa.X64.Trait.BYTE_FORM;
import static dev.whet.target.x64.isa.X64.Trait.FLAGS;
import static dev.whet.target.x64.isa.X64.Trait.HALF_RESULT;
import static dev.whet.target.x64.isa.X64.Trait.HALF_SOURCE;
import static dev.whet.target.x64.isa.X64.Trait.LANES;
import static dev.whet.target.x64.isa.X64.Trait.MAP_38;
import static dev.whet.target.x64.isa.X64.Trait.MAP_3A;
import static dev.whet.target.x64.isa.X64.Trait.MERGES;
import static dev.whet.target.x64.isa.X64.Trait.REGISTERS_ONLY;
import static dev.whet.target.x64.isa.X64.Trait.SIZED;
import static dev.whet.target.x64.isa.X64.Trait.VEX;

import dev.whet.codegen.Constraints;
import dev.whet.ir.Instruction;
import dev.whet.ir.Type;
import java.util.Locale;

/// The instruction table, which drives the register allocator, the encoder and the printer. Operands are in Intel's
/// order, destination first.
///
/// The columns are the assembler's name, the [Shape], the [Format], the opcode bytes (after a prefix and an underscore,
/// if there is one), the digit that extends the opcode in some formats, and the traits.
public enum X64 implements X64Opcode {
    // Integer moves. MOV with memory first is a store.
    MOV("mov", DEFINE, MOVE, 0x89, 0, SIZED | BYTE_FORM),
    MOVZB("movzb", DEFINE, REG_RM, 0x0FB6, 0, SIZED),
    MOVZW("movzw", DEFINE, REG_RM, 0x0FB7, 0, SIZED),
    MOVSB("movsb", DEFINE, REG_RM, 0x0FBE, 0, SIZED),
    MOVSW("movsw", DEFINE, REG_RM, 0x0FBF, 0, SIZED),
    MOVSL("movsl", DEFINE, REG_RM, 0x63, 0, SIZED),
    LEA("lea", DEFINE, REG_RM, 0x8D, 0, SIZED),
    CMOV("cmov", UPDATE, REG_RM, 0x0F40, 0, 0),
    SET("set", DEFINE, RM, 0x0F90, 0, 0),
    PUSH("pushq", CONSUME, IN_OPCODE, 0x50, 0, 0),
    POP("popq", DEFINE, IN_OPCODE, 0x58, 0, 0),

    // Integer arithmetic.
    ADD("add", COMMUTE, ARITHMETIC, 0x01, 0, SIZED | BYTE_FORM | FLAGS),
    OR("or", COMMUTE, ARITHMETIC, 0x09, 1, SIZED | BYTE_FORM | FLAGS),
    ADC("adc", COMMUTE, ARITHMETIC, 0x11, 2, SIZED | BYTE_FORM | FLAGS),
    SBB("sbb", UPDATE, ARITHMETIC, 0x19, 3, SIZED | BYTE_FORM | FLAGS),
    AND("and", COMMUTE, ARITHMETIC, 0x21, 4, SIZED | BYTE_FORM | FLAGS),
    SUB("sub", UPDATE, ARITHMETIC, 0x29, 5, SIZED | BYTE_FORM | FLAGS),
    XOR("xor", COMMUTE, ARITHMETIC, 0x31, 6, SIZED | BYTE_FORM | FLAGS),
    CMP("cmp", CONSUME, ARITHMETIC, 0x39, 7, SIZED | BYTE_FORM | FLAGS),
    TEST("test", CONSUME, Format.TEST, 0x85, 0, SIZED | BYTE_FORM | FLAGS),
    BT("bt", CONSUME, RM_REG, 0x0FA3, 0, SIZED | FLAGS),
    BT_CONSTANT("bt", CONSUME, RM, 0x0FBA, 4, SIZED | FLAGS),
    NOT("not", UPDATE, RM, 0xF7, 2, SIZED | BYTE_FORM),
    NEG("neg", UPDATE, RM, 0xF7, 3, SIZED | BYTE_FORM | FLAGS),
    IMUL("imul", COMMUTE, REG_RM, 0x0FAF, 0, SIZED | FLAGS),
    IMUL_CONSTANT("imul", DEFINE, MULTIPLY_CONSTANT, 0x69, 0, SIZED | FLAGS),
    ROL("rol", UPDATE, SHIFT, 0xD3, 0, SIZED | BYTE_FORM | FLAGS),
    ROR("ror", UPDATE, SHIFT, 0xD3, 1, SIZED | BYTE_FORM | FLAGS),
    SHL("shl", UPDATE, SHIFT, 0xD3, 4, SIZED | BYTE_FORM | FLAGS),
    SHR("shr", UPDATE, SHIFT, 0xD3, 5, SIZED | BYTE_FORM | FLAGS),
    SAR("sar", UPDATE, SHIFT, 0xD3, 7, SIZED | BYTE_FORM | FLAGS),
    BSR("bsr", DEFINE, REG_RM, 0x0FBD, 0, SIZED | FLAGS),
    /// Processors without it ignore the prefix and run `bsf`, which differs only for zero.
    TZCNT("tzcnt", DEFINE, REG_RM, 0xF3_0FBC, 0, SIZED | FLAGS),
    BSWAP("bswap", UPDATE, IN_OPCODE, 0x0FC8, 0, 0),

    // These have fixed registers, so only pseudo-instructions use them.
    MUL_WIDE("mul", CONSUME, RM, 0xF7, 4, SIZED | BYTE_FORM | FLAGS),
    IMUL_WIDE("imul", CONSUME, RM, 0xF7, 5, SIZED | BYTE_FORM | FLAGS),
    DIV("div", CONSUME, RM, 0xF7, 6, SIZED | BYTE_FORM | FLAGS),
    IDIV("idiv", CONSUME, RM, 0xF7, 7, SIZED | BYTE_FORM | FLAGS),
    CLTD("cltd", CONSUME, BARE, 0x99, 0, 0),
    CQTO("cqto", CONSUME, BARE, 0x4899, 0, 0),
    LOCK_CMPXCHG("lock cmpxchg", CONSUME, RM_REG, 0xF0_0FB1, 0, SIZED | BYTE_FORM | FLAGS),

    // Atomics and control.
    XCHG("xchg", EXCHANGE, RM_REG, 0x87, 0, SIZED | BYTE_FORM),
    LOCK_XADD("lock xadd", EXCHANGE, RM_REG, 0xF0_0FC1, 0, SIZED | BYTE_FORM | FLAGS),
    MFENCE("mfence", CONSUME, BARE, 0x0FAEF0, 0, 0),
    PREFETCHNTA("prefetchnta", CONSUME, RM, 0x0F18, 0, 0),
    PREFETCHT0("prefetcht0", CONSUME, RM, 0x0F18, 1, 0),
    PREFETCHT1("prefetcht1", CONSUME, RM, 0x0F18, 2, 0),
    PREFETCHT2("prefetcht2", CONSUME, RM, 0x0F18, 3, 0),
    LDMXCSR("ldmxcsr", CONSUME, RM, 0x0FAE, 2, 0),
    STMXCSR("stmxcsr", DEFINE, RM, 0x0FAE, 3, 0),
    CALL("call", CONSUME, TRANSFER, 0xE8, 2, FLAGS),
    JMP("jmp", CONSUME, TRANSFER, 0xE9, 4, 0),
    RET("ret", CONSUME, BARE, 0xC3, 0, 0),
    LEAVE("leave", CONSUME, BARE, 0xC9, 0, 0),
    UD2("ud2", CONSUME, BARE, 0x0F0B, 0, 0),
    NOP("nop", CONSUME, BARE, 0x90, 0, 0),
    ENDBR64("endbr64", CONSUME, BARE, 0xF3_0F1EFA, 0, 0),
    /// An idle prefix, which the assembler warns of if it is named on a line of its own.
    DATA16(".byte 0x66", CONSUME, BARE, 0x66, 0, 0),
    REX64("rex64", CONSUME, BARE, 0x48, 0, 0),

    // Floating point, on one lane or on all, as the type says.
    MOVSS("movss", DEFINE, EITHER_WAY, 0xF3_0F10, 0, 0),
    MOVSD("movsd", DEFINE, EITHER_WAY, 0xF2_0F10, 0, 0),
    MOVUPS("movups", DEFINE, EITHER_WAY, 0x0F10, 0, 0),
    MOVAPS("movaps", DEFINE, EITHER_WAY, 0x0F28, 0, 0),
    FADD("add", COMMUTE, REG_RM, 0x0F58, 0, LANES),
    FMUL("mul", COMMUTE, REG_RM, 0x0F59, 0, LANES),
    FSUB("sub", UPDATE, REG_RM, 0x0F5C, 0, LANES),
    FMIN("min", UPDATE, REG_RM, 0x0F5D, 0, LANES),
    FDIV("div", UPDATE, REG_RM, 0x0F5E, 0, LANES),
    FMAX("max", UPDATE, REG_RM, 0x0F5F, 0, LANES),
    FSQRT("sqrt", DEFINE, REG_RM, 0x0F51, 0, LANES | MERGES),
    /// Gives a mask of all ones or all zeros; the third operand says which comparison.
    FCMP("cmp", UPDATE, REG_RM, 0x0FC2, 0, LANES),
    UCOMISS("ucomiss", CONSUME, REG_RM, 0x0F2E, 0, FLAGS),
    UCOMISD("ucomisd", CONSUME, REG_RM, 0x66_0F2E, 0, FLAGS),
    ANDPS("andps", COMMUTE, REG_RM, 0x0F54, 0, 0),
    ANDNPS("andnps", UPDATE, REG_RM, 0x0F55, 0, 0),
    ORPS("orps", COMMUTE, REG_RM, 0x0F56, 0, 0),
    XORPS("xorps", COMMUTE, REG_RM, 0x0F57, 0, 0),

    // Conversions. The type is that of the integer, if there is one, and else that of the source.
    CVTSI2SS("cvtsi2ss", DEFINE, REG_RM, 0xF3_0F2A, 0, SIZED | MERGES),
    CVTSI2SD("cvtsi2sd", DEFINE, REG_RM, 0xF2_0F2A, 0, SIZED | MERGES),
    CVTTSS2SI("cvttss2si", DEFINE, REG_RM, 0xF3_0F2C, 0, 0),
    CVTTSD2SI("cvttsd2si", DEFINE, REG_RM, 0xF2_0F2C, 0, 0),
    CVTSS2SD("cvtss2sd", DEFINE, REG_RM, 0xF3_0F5A, 0, MERGES),
    CVTSD2SS("cvtsd2ss", DEFINE, REG_RM, 0xF2_0F5A, 0, MERGES),
    CVTDQ2PS("cvtdq2ps", DEFINE, REG_RM, 0x0F5B, 0, 0),
    CVTTPS2DQ("cvttps2dq", DEFINE, REG_RM, 0xF3_0F5B, 0, 0),
    CVTDQ2PD("cvtdq2pd", DEFINE, REG_RM, 0xF3_0FE6, 0, HALF_SOURCE),
    CVTTPD2DQ("cvttpd2dq", DEFINE, REG_RM, 0x66_0FE6, 0, HALF_RESULT),
    CVTPS2PD("cvtps2pd", DEFINE, REG_RM, 0x0F5A, 0, HALF_SOURCE),
    CVTPD2PS("cvtpd2ps", DEFINE, REG_RM, 0x66_0F5A, 0, HALF_RESULT),
    MOVD_TO_VECTOR("movd", DEFINE, REG_RM, 0x66_0F6E, 0, 0),
    MOVQ_TO_VECTOR("movq", DEFINE, REG_RM, 0x66_0F6E, 0, 0),
    MOVD_FROM_VECTOR("movd", DEFINE, RM_REG, 0x66_0F7E, 0, 0),
    MOVQ_FROM_VECTOR("movq", DEFINE, RM_REG, 0x66_0F7E, 0, 0),

    // Integer vectors.
    PADDB("paddb", COMMUTE, REG_RM, 0x66_0FFC, 0, 0),
    PADDW("paddw", COMMUTE, REG_RM, 0x66_0FFD, 0, 0),
    PADDD("paddd", COMMUTE, REG_RM, 0x66_0FFE, 0, 0),
    PADDQ("paddq", COMMUTE, REG_RM, 0x66_0FD4, 0, 0),
    PSUBB("psubb", UPDATE, REG_RM, 0x66_0FF8, 0, 0),
    PSUBW("psubw", UPDATE, REG_RM, 0x66_0FF9, 0, 0),
    PSUBD("psubd", UPDATE, REG_RM, 0x66_0FFA, 0, 0),
    PSUBQ("psubq", UPDATE, REG_RM, 0x66_0FFB, 0, 0),
    PMULLW("pmullw", COMMUTE, REG_RM, 0x66_0FD5, 0, 0),
    PMULUDQ("pmuludq", COMMUTE, REG_RM, 0x66_0FF4, 0, 0),
    PAND("pand", COMMUTE, REG_RM, 0x66_0FDB, 0, 0),
    POR("por", COMMUTE, REG_RM, 0x66_0FEB, 0, 0),
    PXOR("pxor", COMMUTE, REG_RM, 0x66_0FEF, 0, 0),
    PCMPEQD("pcmpeqd", COMMUTE, REG_RM, 0x66_0F76, 0, 0),
    PCMPEQB("pcmpeqb", COMMUTE, REG_RM, 0x66_0F74, 0, 0),
    PCMPEQW("pcmpeqw", COMMUTE, REG_RM, 0x66_0F75, 0, 0),
    PCMPGTB("pcmpgtb", UPDATE, REG_RM, 0x66_0F64, 0, 0),
    PCMPGTW("pcmpgtw", UPDATE, REG_RM, 0x66_0F65, 0, 0),
    PCMPGTD("pcmpgtd", UPDATE, REG_RM, 0x66_0F66, 0, 0),
    PMINSW("pminsw", COMMUTE, REG_RM, 0x66_0FEA, 0, 0),
    PMAXSW("pmaxsw", COMMUTE, REG_RM, 0x66_0FEE, 0, 0),
    PMINUB("pminub", COMMUTE, REG_RM, 0x66_0FDA, 0, 0),
    PMAXUB("pmaxub", COMMUTE, REG_RM, 0x66_0FDE, 0, 0),
    PSRLW("psrlw", UPDATE, RM, 0x66_0F71, 2, 0),
    PSRAW("psraw", UPDATE, RM, 0x66_0F71, 4, 0),
    PSLLW("psllw", UPDATE, RM, 0x66_0F71, 6, 0),
    PSRLD("psrld", UPDATE, RM, 0x66_0F72, 2, 0),
    PSRAD("psrad", UPDATE, RM, 0x66_0F72, 4, 0),
    PSLLD("pslld", UPDATE, RM, 0x66_0F72, 6, 0),
    PSRLQ("psrlq", UPDATE, RM, 0x66_0F73, 2, 0),
    PSLLQ("psllq", UPDATE, RM, 0x66_0F73, 6, 0),
    PUNPCKLBW("punpcklbw", UPDATE, REG_RM, 0x66_0F60, 0, 0),
    PUNPCKLDQ("punpckldq", UPDATE, REG_RM, 0x66_0F62, 0, 0),
    PUNPCKLQDQ("punpcklqdq", UPDATE, REG_RM, 0x66_0F6C, 0, 0),
    PUNPCKLWD("punpcklwd", UPDATE, REG_RM, 0x66_0F61, 0, 0),
    PUNPCKHBW("punpckhbw", UPDATE, REG_RM, 0x66_0F68, 0, 0),
    PUNPCKHWD("punpckhwd", UPDATE, REG_RM, 0x66_0F69, 0, 0),
    PUNPCKHDQ("punpckhdq", UPDATE, REG_RM, 0x66_0F6A, 0, 0),
    PUNPCKHQDQ("punpckhqdq", UPDATE, REG_RM, 0x66_0F6D, 0, 0),
    PACKUSWB("packuswb", UPDATE, REG_RM, 0x66_0F67, 0, 0),
    PACKSSDW("packssdw", UPDATE, REG_RM, 0x66_0F6B, 0, 0),
    PSHUFD("pshufd", DEFINE, REG_RM, 0x66_0F70, 0, 0),
    PSHUFLW("pshuflw", DEFINE, REG_RM, 0xF2_0F70, 0, 0),
    SHUFPS("shufps", UPDATE, REG_RM, 0x0FC6, 0, 0),
    PINSRW("pinsrw", UPDATE, REG_RM, 0x66_0FC4, 0, 0),

    // The rest of SSE2, for intrinsics and shuffles.
    PADDSB("paddsb", COMMUTE, REG_RM, 0x66_0FEC, 0, 0),
    PADDSW("paddsw", COMMUTE, REG_RM, 0x66_0FED, 0, 0),
    PADDUSB("paddusb", COMMUTE, REG_RM, 0x66_0FDC, 0, 0),
    PADDUSW("paddusw", COMMUTE, REG_RM, 0x66_0FDD, 0, 0),
    PAVGB("pavgb", COMMUTE, REG_RM, 0x66_0FE0, 0, 0),
    PAVGW("pavgw", COMMUTE, REG_RM, 0x66_0FE3, 0, 0),
    PMULHW("pmulhw", COMMUTE, REG_RM, 0x66_0FE5, 0, 0),
    PMULHUW("pmulhuw", COMMUTE, REG_RM, 0x66_0FE4, 0, 0),
    PMADDWD("pmaddwd", COMMUTE, REG_RM, 0x66_0FF5, 0, 0),
    PSADBW("psadbw", COMMUTE, REG_RM, 0x66_0FF6, 0, 0),
    PSUBSB("psubsb", UPDATE, REG_RM, 0x66_0FE8, 0, 0),
    PSUBSW("psubsw", UPDATE, REG_RM, 0x66_0FE9, 0, 0),
    PSUBUSB("psubusb", UPDATE, REG_RM, 0x66_0FD8, 0, 0),
    PSUBUSW("psubusw", UPDATE, REG_RM, 0x66_0FD9, 0, 0),
    PACKSSWB("packsswb", UPDATE, REG_RM, 0x66_0F63, 0, 0),
    PANDN("pandn", UPDATE, REG_RM, 0x66_0FDF, 0, 0),
    PSLLW_BY_VECTOR("psllw", UPDATE, REG_RM, 0x66_0FF1, 0, 0),
    PSLLD_BY_VECTOR("pslld", UPDATE, REG_RM, 0x66_0FF2, 0, 0),
    PSLLQ_BY_VECTOR("psllq", UPDATE, REG_RM, 0x66_0FF3, 0, 0),
    PSRLW_BY_VECTOR("psrlw", UPDATE, REG_RM, 0x66_0FD1, 0, 0),
    PSRLD_BY_VECTOR("psrld", UPDATE, REG_RM, 0x66_0FD2, 0, 0),
    PSRLQ_BY_VECTOR("psrlq", UPDATE, REG_RM, 0x66_0FD3, 0, 0),
    PSRAW_BY_VECTOR("psraw", UPDATE, REG_RM, 0x66_0FE1, 0, 0),
    PSRAD_BY_VECTOR("psrad", UPDATE, REG_RM, 0x66_0FE2, 0, 0),
    PSRLDQ("psrldq", UPDATE, RM, 0x66_0F73, 3, 0),
    PSLLDQ("pslldq", UPDATE, RM, 0x66_0F73, 7, 0),
    PSHUFHW("pshufhw", DEFINE, REG_RM, 0xF3_0F70, 0, 0),
    MOVQ_LOW("movq", DEFINE, REG_RM, 0xF3_0F7E, 0, 0),
    UNPCKLPS("unpcklps", UPDATE, REG_RM, 0x0F14, 0, 0),
    UNPCKHPS("unpckhps", UPDATE, REG_RM, 0x0F15, 0, 0),
    PMOVMSKB("pmovmskb", DEFINE, REG_RM, 0x66_0FD7, 0, REGISTERS_ONLY),
    MOVMSKPD("movmskpd", DEFINE, REG_RM, 0x66_0F50, 0, REGISTERS_ONLY),
    PEXTRW("pextrw", DEFINE, REG_RM, 0x66_0FC5, 0, REGISTERS_ONLY),
    MOVMSKPS("movmskps", DEFINE, REG_RM, 0x0F50, 0, REGISTERS_ONLY),
    RCPPS("rcpps", DEFINE, REG_RM, 0x0F53, 0, 0),
    RSQRTPS("rsqrtps", DEFINE, REG_RM, 0x0F52, 0, 0),
    CVTPS2DQ("cvtps2dq", DEFINE, REG_RM, 0x66_0F5B, 0, 0),
    CVTPD2DQ("cvtpd2dq", DEFINE, REG_RM, 0xF2_0FE6, 0, HALF_RESULT),
    CVTSS2SI("cvtss2si", DEFINE, REG_RM, 0xF3_0F2D, 0, 0),
    CVTSD2SI("cvtsd2si", DEFINE, REG_RM, 0xF2_0F2D, 0, 0),

    // These move one half of a vector from or to memory.
    MOVLPS("movlps", UPDATE, REG_RM, 0x0F12, 0, 0),
    MOVHPS("movhps", UPDATE, REG_RM, 0x0F16, 0, 0),
    MOVHPS_STORE("movhps", CONSUME, RM_REG, 0x0F17, 0, 0),

    // These change the lowest lane of a vector and keep the others.
    MOVSS_MERGE("movss", UPDATE, REG_RM, 0xF3_0F10, 0, REGISTERS_ONLY),
    MOVSD_MERGE("movsd", UPDATE, REG_RM, 0xF2_0F10, 0, REGISTERS_ONLY),
    MOVHLPS("movhlps", UPDATE, REG_RM, 0x0F12, 0, REGISTERS_ONLY),
    CVTSI2SS_MERGE("cvtsi2ss", UPDATE, REG_RM, 0xF3_0F2A, 0, SIZED),
    CVTSI2SD_MERGE("cvtsi2sd", UPDATE, REG_RM, 0xF2_0F2A, 0, SIZED),
    CVTSS2SD_MERGE("cvtss2sd", UPDATE, REG_RM, 0xF3_0F5A, 0, 0),
    CVTSD2SS_MERGE("cvtsd2ss", UPDATE, REG_RM, 0xF2_0F5A, 0, 0),
    ADDSS("addss", UPDATE, REG_RM, 0xF3_0F58, 0, 0),
    SUBSS("subss", UPDATE, REG_RM, 0xF3_0F5C, 0, 0),
    MULSS("mulss", UPDATE, REG_RM, 0xF3_0F59, 0, 0),
    DIVSS("divss", UPDATE, REG_RM, 0xF3_0F5E, 0, 0),
    MINSS("minss", UPDATE, REG_RM, 0xF3_0F5D, 0, 0),
    MAXSS("maxss", UPDATE, REG_RM, 0xF3_0F5F, 0, 0),
    SQRTSS("sqrtss", UPDATE, REG_RM, 0xF3_0F51, 0, 0),
    RSQRTSS("rsqrtss", UPDATE, REG_RM, 0xF3_0F52, 0, 0),
    RCPSS("rcpss", UPDATE, REG_RM, 0xF3_0F53, 0, 0),
    CMPSS("cmpss", UPDATE, REG_RM, 0xF3_0FC2, 0, 0),
    ADDSD("addsd", UPDATE, REG_RM, 0xF2_0F58, 0, 0),
    SUBSD("subsd", UPDATE, REG_RM, 0xF2_0F5C, 0, 0),
    MULSD("mulsd", UPDATE, REG_RM, 0xF2_0F59, 0, 0),
    DIVSD("divsd", UPDATE, REG_RM, 0xF2_0F5E, 0, 0),
    MINSD("minsd", UPDATE, REG_RM, 0xF2_0F5D, 0, 0),
    MAXSD("maxsd", UPDATE, REG_RM, 0xF2_0F5F, 0, 0),
    SQRTSD("sqrtsd", UPDATE, REG_RM, 0xF2_0F51, 0, 0),
    CMPSD("cmpsd", UPDATE, REG_RM, 0xF2_0FC2, 0, 0),

    // Beyond the baseline: bits, SSE4, AVX2, and a product added to, or less, or taken from, the first operand.
    POPCNT("popcnt", DEFINE, REG_RM, 0xF3_0FB8, 0, SIZED | FLAGS),
    LZCNT("lzcnt", DEFINE, REG_RM, 0xF3_0FBD, 0, SIZED | FLAGS),
    ANDN("andn", DEFINE, REG_REG_RM, 0x0FF2, 0, MAP_38 | VEX | FLAGS),
    SHLX("shlx", DEFINE, REG_RM_REG, 0x66_0FF7, 0, MAP_38 | VEX),
    SHRX("shrx", DEFINE, REG_RM_REG, 0xF2_0FF7, 0, MAP_38 | VEX),
    SARX("sarx", DEFINE, REG_RM_REG, 0xF3_0FF7, 0, MAP_38 | VEX),
    RORX("rorx", DEFINE, REG_RM, 0xF2_0FF0, 0, MAP_3A | VEX),
    PMULLD("pmulld", COMMUTE, REG_RM, 0x66_0F40, 0, MAP_38),
    PCMPEQQ("pcmpeqq", COMMUTE, REG_RM, 0x66_0F29, 0, MAP_38),
    PCMPGTQ("pcmpgtq", UPDATE, REG_RM, 0x66_0F37, 0, MAP_38),
    PMINSB("pminsb", COMMUTE, REG_RM, 0x66_0F38, 0, MAP_38),
    PMINSD("pminsd", COMMUTE, REG_RM, 0x66_0F39, 0, MAP_38),
    PMINUW("pminuw", COMMUTE, REG_RM, 0x66_0F3A, 0, MAP_38),
    PMINUD("pminud", COMMUTE, REG_RM, 0x66_0F3B, 0, MAP_38),
    PMAXSB("pmaxsb", COMMUTE, REG_RM, 0x66_0F3C, 0, MAP_38),
    PMAXSD("pmaxsd", COMMUTE, REG_RM, 0x66_0F3D, 0, MAP_38),
    PMAXUW("pmaxuw", COMMUTE, REG_RM, 0x66_0F3E, 0, MAP_38),
    PMAXUD("pmaxud", COMMUTE, REG_RM, 0x66_0F3F, 0, MAP_38),
    PMOVSXBW("pmovsxbw", DEFINE, REG_RM, 0x66_0F20, 0, MAP_38 | HALF_SOURCE),
    PMOVSXWD("pmovsxwd", DEFINE, REG_RM, 0x66_0F23, 0, MAP_38 | HALF_SOURCE),
    PMOVSXDQ("pmovsxdq", DEFINE, REG_RM, 0x66_0F25, 0, MAP_38 | HALF_SOURCE),
    PMOVZXBW("pmovzxbw", DEFINE, REG_RM, 0x66_0F30, 0, MAP_38 | HALF_SOURCE),
    PMOVZXWD("pmovzxwd", DEFINE, REG_RM, 0x66_0F33, 0, MAP_38 | HALF_SOURCE),
    PMOVZXDQ("pmovzxdq", DEFINE, REG_RM, 0x66_0F35, 0, MAP_38 | HALF_SOURCE),
    VPBROADCASTB("vpbroadcastb", DEFINE, REG_RM, 0x66_0F78, 0, MAP_38 | VEX | HALF_SOURCE),
    VPBROADCASTW("vpbroadcastw", DEFINE, REG_RM, 0x66_0F79, 0, MAP_38 | VEX | HALF_SOURCE),
    VPBROADCASTD("vpbroadcastd", DEFINE, REG_RM, 0x66_0F58, 0, MAP_38 | VEX | HALF_SOURCE),
    VPBROADCASTQ("vpbroadcastq", DEFINE, REG_RM, 0x66_0F59, 0, MAP_38 | VEX | HALF_SOURCE),
    VEXTRACTI128("vextracti128", DEFINE, RM_REG, 0x66_0F39, 0, MAP_3A | VEX | HALF_RESULT),
    VINSERTI128("vinserti128", DEFINE, REG_REG_RM, 0x66_0F38, 0, MAP_3A | VEX | HALF_SOURCE),
    VZEROUPPER("vzeroupper", CONSUME, BARE, 0xC5F877, 0, 0),
    FMADD("vfmadd231", UPDATE, REG_REG_RM, 0x66_0FB8, 0, MAP_38 | VEX | LANES),
    FMSUB("vfmsub231", UPDATE, REG_REG_RM, 0x66_0FBA, 0, MAP_38 | VEX | LANES),
    FNMADD("vfnmadd231", UPDATE, REG_REG_RM, 0x66_0FBC, 0, MAP_38 | VEX | LANES),

    // The x87 unit. Its stack is no operand; the arithmetic leaves `top OP next` in place of both.
    FLDS("flds", CONSUME, RM, 0xD9, 0, 0),
    FLDL("fldl", CONSUME, RM, 0xDD, 0, 0),
    FLDT("fldt", CONSUME, RM, 0xDB, 5, 0),
    FILDQ("fildq", CONSUME, RM, 0xDF, 5, 0),
    FSTPS("fstps", DEFINE, RM, 0xD9, 3, 0),
    FSTPL("fstpl", DEFINE, RM, 0xDD, 3, 0),
    FSTPT("fstpt", DEFINE, RM, 0xDB, 7, 0),
    FISTPQ("fistpq", DEFINE, RM, 0xDF, 7, 0),
    FNSTCW("fnstcw", DEFINE, RM, 0xD9, 7, 0),
    FLDCW("fldcw", CONSUME, RM, 0xD9, 5, 0),
    X87_ADD("faddp", CONSUME, BARE, 0xDEC1, 0, 0),
    X87_MUL("fmulp", CONSUME, BARE, 0xDEC9, 0, 0),
    X87_SUB("fsubp", CONSUME, BARE, 0xDEE1, 0, 0),
    X87_DIV("fdivp", CONSUME, BARE, 0xDEF1, 0, 0),
    X87_NEG("fchs", CONSUME, BARE, 0xD9E0, 0, 0),
    X87_ABS("fabs", CONSUME, BARE, 0xD9E1, 0, 0),
    X87_SQRT("fsqrt", CONSUME, BARE, 0xD9FA, 0, 0),
    X87_COMPARE("fucomip", CONSUME, BARE, 0xDFE9, 0, FLAGS),
    X87_POP("fstp %st(0)", CONSUME, BARE, 0xDDD8, 0, 0);

    static final class Trait {
        /// The type chooses the operand size, and the name's last letter.
        static final int SIZED = 1;
        /// The opcode for bytes is one less.
        static final int BYTE_FORM = 1 << 1;
        /// The type chooses among `ss`, `sd`, `ps` and `pd`, and the prefix that goes with each.
        static final int LANES = 1 << 2;
        static final int FLAGS = 1 << 3;
        /// Keeps the upper lanes of its destination, and so waits for whatever wrote that last.
        static final int MERGES = 1 << 4;
        /// Has no form that reads memory, or one that does something else.
        static final int REGISTERS_ONLY = 1 << 5;

        /// The byte 38 or 3A follows the opcode's 0F.
        static final int MAP_38 = 1 << 16;

        static final int MAP_3A = 1 << 17;
        /// Exists only with a VEX prefix.
        static final int VEX = 1 << 18;
        /// With a wide type, the last register or the destination still has 128 bits.
        static final int HALF_SOURCE = 1 << 19;

        static final int HALF_RESULT = 1 << 20;

        private Trait() {}
    }

    private final String spelling;
    private final Shape shape;
    private final Format format;
    private final int bytes;
    private final int digit;
    private final int traits;

    X64(String spelling, Shape shape, Format format, int bytes, int digit, int traits) {
        this.spelling = spelling;
        this.shape = shape;
        this.format = format;
        this.bytes = bytes;
        this.digit = digit;
        this.traits = traits;
    }

    /// The instruction that moves a value of this type between memory, at any alignment, and a register of its class.
    public static X64 moveFor(Type type) {
        return switch (type) {
            case F32 -> MOVSS;
            case F64 -> MOVSD;
            default -> type.isVector() ? MOVUPS : MOV;
        };
    }

    /// The instruction that extends an integer of this type to 32 or 64 bits.
    public static X64 extensionOf(Type type, boolean signed) {
        return switch (type) {
            case I8 -> signed ? MOVSB : MOVZB;
            case I16 -> signed ? MOVSW : MOVZW;
            default -> signed ? MOVSL : MOV;
        };
    }

    /// The assembler's name, without a condition or a size.
    public String spelling() {
        return spelling;
    }

    public Shape shape() {
        return shape;
    }

    public Format format() {
        return format;
    }

    /// The byte that goes before a REX prefix, or 0.
    public int prefix() {
        return format == BARE ? 0 : bytes >>> 16;
    }

    /// The opcode, with its first byte highest.
    public int code() {
        return format == BARE ? bytes : bytes & 0xFFFF;
    }

    /// The byte between 0F and the rest of the opcode, or 0.
    public int escape() {
        return (traits & MAP_38) != 0 ? 0x38 : (traits & MAP_3A) != 0 ? 0x3A : 0;
    }

    public boolean needsVex() {
        return (traits & VEX) != 0;
    }

    public boolean halvesResult() {
        return (traits & HALF_RESULT) != 0;
    }

    /// How many bytes of a register an operand names.
    public int operandBytes(int position, Type type) {
        int lastRegister = format == REG_REG_RM ? 2 : 1;
        boolean half = position == 0 ? halvesResult() : position == lastRegister && (traits & HALF_SOURCE) != 0;
        if (half) return type.half().bytes();
        return position == 1 ? sourceBytes(type) : type.bytes();
    }

    public int digit() {
        return digit;
    }

    public boolean isSized() {
        return (traits & SIZED) != 0;
    }

    public boolean hasByteForm() {
        return (traits & BYTE_FORM) != 0;
    }

    public boolean hasLanes() {
        return (traits & LANES) != 0;
    }

    public boolean takesOnlyRegisters() {
        return (traits & REGISTERS_ONLY) != 0;
    }

    public boolean mergesIntoDestination() {
        return (traits & MERGES) != 0;
    }

    @Override
    public boolean writesFlags() {
        return (traits & FLAGS) != 0;
    }

    /// How many bytes of a general register are read as the second operand.
    public int sourceBytes(Type type) {
        return switch (this) {
            case MOVZB, MOVSB -> 1;
            case MOVZW, MOVSW -> 2;
            case MOVSL, PINSRW -> 4;
            default -> format == SHIFT ? 1 : type.bytes();
        };
    }

    @Override
    public String mnemonic() {
        return "x64." + name().toLowerCase(Locale.ROOT);
    }

    @Override
    public boolean isTerminator() {
        return false;
    }

    @Override
    public void constrain(Instruction instruction, Constraints constraints) {
        Mode mode = Mode.of(instruction);
        if (shape.isTied() && instruction.hasResult()) constraints.tie(shape == EXCHANGE ? 1 : 0);
        if (format == SHIFT) constraints.fix(1, Reg.RCX.number());
        // With the same register on both sides, there is nothing else to wait for.
        if (this == BSR || this == TZCNT || this == LZCNT || this == POPCNT || this == FSQRT) constraints.prefer(0);
        if (mode.hasMemory() || takesOnlyRegisters()) return;
        if (shape == COMMUTE) constraints.commute(0, 1);
        allowSlots(instruction, mode, constraints);
    }

    /// Lets a spill slot be whichever operand the format can take from memory.
    private void allowSlots(Instruction instruction, Mode mode, Constraints constraints) {
        int source = shape == DEFINE ? 0 : 1;
        switch (format) {
            case ARITHMETIC, TEST -> {
                constraints.allowSlot(1);
                if (shape == CONSUME) constraints.allowSlot(0);
                else if (canWorkInSlot(instruction, mode)) constraints.allowResultSlot();
            }
            case REG_RM, MULTIPLY_CONSTANT, MOVE -> {
                // A scalar's slot is too small for an instruction that reads a whole vector.
                boolean fits = !mode.type().isVector()
                        || instruction.operand(source).type().isVector();
                if (fits) constraints.allowSlot(source);
            }
            case REG_RM_REG -> constraints.allowSlot(0);
            case REG_REG_RM -> constraints.allowSlot(source + 1);
            case SHIFT -> {
                if (canWorkInSlot(instruction, mode)) constraints.allowResultSlot();
            }
            default -> {}
        }
    }

    /// A 32-bit operation clears the upper half of a register, but not of a slot. And the result's slot receives only
    /// as much of the first operand as the result's type has.
    private static boolean canWorkInSlot(Instruction instruction, Mode mode) {
        int bytes = instruction.type().bytes();
        return mode.type().bytes() >= bytes && instruction.operand(0).type().bytes() <= bytes;
    }
}
