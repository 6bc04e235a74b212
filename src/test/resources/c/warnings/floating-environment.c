// flags: -Wall
#pragma STDC FENV_ACCESS OFF
#pragma STDC FP_CONTRACT ON
#pragma STDC FENV_ACCESS ON // pragmas
int x;
