printf 'report,status\nR1,fixed\nR2,open\nR3,open\nR4,fixed\nR5,fixed\n' > signoff.csv
mkdir -p proof-1.4.1
printf 'OPEN a 4\nFILL 1 4294967295 7\n' > proof-1.4.1/r2.txt
printf 'OPEN a 4\nOPEN b 4\nDROP a\nBACK\nSHOW\n' > proof-1.4.1/r3.txt
