# Makes the files whose names stand for the user's own in the docs and in the help.
cat >app.py <<'END'
class Shape:
    def area(self):
        return 6 * 7


def main():
    print("Trial version", Shape().area())


main()
END
mkdir build dist tests
echo 'def test_nothing(): pass' >tests/test_app.py
python3 -m compileall -q app.py
python3 -m compileall -q -b app.py
cp app.pyc old.pyc
cp app.pyc new.pyc
cp app.pyc build
cp -R build old
cp -R build new
python3 -m zipfile -c app.zip app.pyc
cp app.zip dist/app # A zip file stands in for a PyInstaller program.
