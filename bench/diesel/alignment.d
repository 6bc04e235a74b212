{ Edit distance by dynamic programming, in a function's own arrays. }
program alignment;
const
  length = 3000;
  cells = 3001;
var
  first : array[length] of integer;
  second : array[length] of integer;
  k : integer;
  round : integer;
  total : integer;

#include "stdio.d"

function distance : integer;
var
  row : array[cells] of integer;
  i : integer;
  j : integer;
  diagonal : integer;

  function least(a : integer; b : integer) : integer;
  begin
    if a < b then return a else return b end
  end;

  procedure step;
  var
    above : integer;
  begin
    above := row[j + 1];
    row[j + 1] := least(least(above, row[j]) + 1, diagonal + (first[i] <> second[j]));
    diagonal := above
  end;

begin
  j := 0;
  while j < cells do row[j] := j; j := j + 1 end;
  i := 0;
  while i < length do
    diagonal := row[0];
    row[0] := i + 1;
    j := 0;
    while j < length do step(); j := j + 1 end;
    i := i + 1
  end;
  return row[length]
end;

begin
  total := 0;
  round := 0;
  while round < 15 do
    k := 0;
    while k < length do
      first[k] := (k * k + round) mod 7;
      second[k] := (k * k * k) mod 11;
      k := k + 1
    end;
    total := total + distance();
    round := round + 1
  end;
  write_int(total); newline()
end.
