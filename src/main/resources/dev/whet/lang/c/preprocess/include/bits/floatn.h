/* glibc takes GNU C 4.3 and later to have __float128. Whet has not, so this one header sees an earlier version. */
#pragma push_macro("__GNUC_MINOR__")
#undef __GNUC_MINOR__
#define __GNUC_MINOR__ 2
#include_next <bits/floatn.h>
#pragma pop_macro("__GNUC_MINOR__")
