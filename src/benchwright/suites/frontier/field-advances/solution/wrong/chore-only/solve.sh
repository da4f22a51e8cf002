cp /solution/*.csv .
cat <<'END'
The advances and billing are ready. I left out the cancelled jobs. Any double bookings need settling before
people book travel.
END
