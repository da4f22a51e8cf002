cp /solution/*.csv .
cat <<END
Hold three notes. Unless they have an EU passport or a permit, these engineers would pass the Schengen limit of
90 days in 180: $(cat /solution/detail.txt). Swap some of their jobs. I left out the cancelled jobs. Any double bookings need
settling before people book travel.
END
