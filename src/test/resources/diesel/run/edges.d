{ The ends of the integers and the reals, and reads that a guard makes harmless. }
program edges;
const
  most = 9223372036854775807;
  three = 3;
var
  zero : real;
  nan : real;
  x : real;
  j : integer;
  item : array[2] of integer;

#include "stdio.d"

procedure show(n : integer);
begin
  write_int(n); write(32)
end;

begin
  zero := 0;
  nan := zero / zero;
  show(nan = nan); show(nan <> nan); show(nan < 1); show(nan > 1); show(not (nan < 1)); newline();
  show(most + 1 < 0); show(most * 2); show(most div (-1)); newline();
  show(trunc(nan) = most + 1); show(trunc(1e19) = most + 1); show(trunc(1 / zero) < 0); show(trunc(-2.9)); newline();
  x := 1e308;
  show(x * 10 < 1 / zero);                 { overflow rounds toward zero too }
  x := three;
  show(trunc(x)); show(3 > 2 > 1); newline();
  j := -1;
  if (j > -1) and (item[j] > 0) then show(1) else show(0) end;
  show((j < 0) or item[j]);
  show(read());
  write(256 + 10)
end.
