{ Division by constants (Collatz) and by variables (Euclid). }
program division;
var
  n : integer;
  total : integer;

#include "stdio.d"

function collatz(x : integer) : integer;
var
  steps : integer;
begin
  steps := 0;
  while x <> 1 do
    if x mod 2 = 0 then x := x div 2 else x := 3 * x + 1 end;
    steps := steps + 1
  end;
  return steps
end;

function gcd(a : integer; b : integer) : integer;
begin
  if b = 0 then return a end;
  return gcd(b, a mod b)
end;

begin
  total := 0;
  n := 1;
  while n < 700000 do
    total := total + collatz(n) + gcd(n * n + 1000003, total);
    n := n + 1
  end;
  write_int(total); newline()
end.
