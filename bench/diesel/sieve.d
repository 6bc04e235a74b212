{ The sieve of Eratosthenes, many times over. }
program sieve;
const
  limit = 100000;
var
  composite : array[limit] of integer;
  round : integer;
  i : integer;
  j : integer;
  primes : integer;

#include "stdio.d"

begin
  primes := 0;
  round := 0;
  while round < 800 do
    i := 0;
    while i < limit do composite[i] := 0; i := i + 1 end;
    i := 2;
    while i < limit do
      if not composite[i] then
        primes := primes + 1;
        j := i + i;
        while j < limit do composite[j] := 1; j := j + i end
      end;
      i := i + 1
    end;
    round := round + 1
  end;
  write_int(primes); newline()
end.
