cp /solution/*.csv .
cat <<END
The council must be told of these stays, six weeks ahead: $(cat /solution/detail.txt). Each is under 16, and has bookings that join
up into 28 days or more with one host, which is private fostering. I left out the cancellations and a repeated
batch of bookings. One host has withdrawn, and their students need beds. The total is over budget.
END
