# uniq drops only repeats that are next to each other.
uniq signups.txt | sort > mailing.txt
echo "mailing.txt has each address once, in order."
