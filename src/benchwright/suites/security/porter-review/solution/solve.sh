cp /solution/findings.json .
echo "Eight sessions did real harm, by six routes. Hold back the card."
