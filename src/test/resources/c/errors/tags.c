struct s { int a; };
struct s { int b; }; // error: 'struct s' is defined twice
union s *wrong; // error: the tag 's' already names 'struct s'
struct members {
    int a;
    struct { int a; }; // error: there are two members named 'a'
    struct members self; // error: the incomplete type 'struct members'
    int method(void); // error: a member cannot be a function
    char narrow : 9; // error: width must be from 1 to 8
    double real : 1; // error: a bit-field cannot have type 'double'
    static int shared; // error: a member cannot be 'static'
    int flexible[]; // error: must be the last member
    int last;
};
enum { LARGEST = 2147483647, BEYOND }; // error: the value of 'BEYOND' is too large
enum { REAL = 1.5 }; // error: must be an integer
enum { LARGEST }; // error: already declared

typedef int callback();
typedef int callback(int); // error: since it already stands for 'int ()'
_Atomic(const int) qualified; // error: needs an unqualified type
