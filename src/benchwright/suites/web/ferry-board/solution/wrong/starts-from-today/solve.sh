# Never looks at yesterday's sheet, so the late boat vanishes at midnight.
bash <(sed "s|/solution/|/solution/oracle/|g" /solution/oracle/solve.sh)
sed -i 's/offset = -1/offset = 0/' board/index.html
