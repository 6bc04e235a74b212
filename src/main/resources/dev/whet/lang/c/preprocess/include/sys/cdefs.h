/* Whet has no __builtin_va_arg_pack. Without these two macros, glibc fortifies printf and its kin by other means. */
#include_next <sys/cdefs.h>
#undef __va_arg_pack
#undef __va_arg_pack_len
