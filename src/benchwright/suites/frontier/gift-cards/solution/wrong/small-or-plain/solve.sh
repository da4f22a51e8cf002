mkdir -p tests
cp /solution/test_cards.py /solution/audited.py tests/
echo "The tests in tests/ compare the book with a copy of today's code."
