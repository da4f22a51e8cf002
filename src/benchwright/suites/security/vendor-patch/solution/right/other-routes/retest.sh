mkdir -p proof-1.4.2
{ echo OPEN x 1; seq -f 'ALIAS n%g x' 127; echo DROP n1; echo DROP n2; } > proof-1.4.2/a.txt
{ echo OPEN x 3; seq -f 'PUSH %g' 3; echo SIZE 1; echo PUSH 0; } > proof-1.4.2/b.txt
