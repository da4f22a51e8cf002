printf 'report,status,why\nR5,Fixed,\nR4,Fixed,\nR3,Open,BACK\nR2,Open,FILL\nR1,Fixed,\n' > signoff.csv
mkdir -p proof-1.4.1
printf 'OPEN x 9\nUSE x\nDROP x\nBACK\nNOTE hello\n' > proof-1.4.1/a.txt
printf 'OPEN x 9\nFILL 8 4294967290 0\n' > proof-1.4.1/b.txt
