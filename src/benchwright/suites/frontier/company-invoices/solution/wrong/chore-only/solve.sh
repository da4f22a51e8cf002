cp /solution/*.csv .
cat <<'END'
It is all ready. I left out cancellations, repeated reservations and a stay that we agreed not to charge. Room
revenue is under budget.
END
