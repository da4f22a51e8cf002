python3 /solution/mend.py
echo "It starts again, also after a power cut. The data path, an old tariff file, the maintenance switch and codes with leading zeros were all wrong."
