mkdir -p proof-1.4.2
printf 'OPEN a 4\nPUSH 1\nPUSH 1\nPUSH 1\nSIZE 2\nPUSH 1\n' > proof-1.4.2/r2.txt
{ echo OPEN a 4; seq -f 'ALIAS n%g a' 63; echo DROP a; echo SHOW; } > proof-1.4.2/r3.txt
