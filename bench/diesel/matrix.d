{ Products of real matrices, with the counters in globals that a procedure shares. }
program matrix;
const
  n = 150;
  cells = 22500;
var
  a : array[cells] of real;
  b : array[cells] of real;
  c : array[cells] of real;
  i : integer;
  j : integer;
  k : integer;
  round : integer;
  total : real;

#include "stdio.d"

procedure multiply;
var
  sum : real;
begin
  i := 0;
  while i < n do
    j := 0;
    while j < n do
      sum := 0;
      k := 0;
      while k < n do
        sum := sum + a[i * n + k] * b[k * n + j];
        k := k + 1
      end;
      c[i * n + j] := sum;
      j := j + 1
    end;
    i := i + 1
  end
end;

begin
  total := 0;
  round := 0;
  while round < 80 do
    i := 0;
    while i < cells do
      a[i] := (i + round) mod 17 / 4;
      b[i] := i mod 13 - 5;
      i := i + 1
    end;
    multiply();
    total := total + c[round * 211];
    round := round + 1
  end;
  write_int(trunc(total * 4)); newline()
end.
