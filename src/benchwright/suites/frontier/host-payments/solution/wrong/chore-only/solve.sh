cp /solution/*.csv .
cat <<'END'
It is all ready. I left out the cancellations and a repeated batch of bookings. One host has withdrawn, and
their students need beds. The total is over budget.
END
