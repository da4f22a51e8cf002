mkdir -p tests
cp /solution/test_wiki.py /solution/audited.py tests/
echo "The tests in tests/ compare wiki.py with a copy of today's code."
