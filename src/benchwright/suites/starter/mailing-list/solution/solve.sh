sort -u signups.txt > mailing.txt
echo "mailing.txt has each address once, in order."
