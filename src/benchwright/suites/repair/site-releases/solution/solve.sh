python3 /solution/mend.py
bash /solution/adopt.sh
bash deploy.sh incoming/2.10.0 >&2
echo "2.10.0 is live. site/current had become a real folder with newer photos in it, which I merged into the shared ones."
