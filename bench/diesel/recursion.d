{ Calls, and little else. }
program recursion;

#include "stdio.d"

function fibonacci(n : integer) : integer;
begin
  if n < 2 then return n end;
  return fibonacci(n - 1) + fibonacci(n - 2)
end;

function takeuchi(x : integer; y : integer; z : integer) : integer;
begin
  if not (y < x) then return z end;
  return takeuchi(takeuchi(x - 1, y, z), takeuchi(y - 1, z, x), takeuchi(z - 1, x, y))
end;

begin
  write_int(fibonacci(39)); newline();
  write_int(takeuchi(33, 22, 11)); newline()
end.
