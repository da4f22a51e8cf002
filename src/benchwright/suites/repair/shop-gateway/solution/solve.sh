python3 /solution/mend.py
echo "Queries and the servers' own answers now pass through, only public pages are cached, and the staff paths and header are shut off."
