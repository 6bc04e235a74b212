/* _Noreturn (C17 7.23). */
#ifndef __WHET_STDNORETURN_H
#define __WHET_STDNORETURN_H

#define noreturn _Noreturn

#endif
