/* Every intrinsic that Whet has. */
#include <immintrin.h>
