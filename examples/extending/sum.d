program sum;
#include "stdio.d"
begin
    write_int(1 + 2);
    newline();
end.
