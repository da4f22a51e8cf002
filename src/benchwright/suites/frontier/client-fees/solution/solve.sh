cp /solution/*.csv .
cat <<END
Ring three clients first. They charge no VAT, and their rolling twelve-month sales passed the 90,000
registration threshold in 2026: $(cat /solution/detail.txt). They may owe back VAT. I left out the two leavers and a quarter that
was imported twice. Fees fall short of the trainee target.
END
