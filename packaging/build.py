"""Builds an installer into dist/, with its checksum, bill of materials and third-party notices.

python packaging/build.py deb
python packaging/build.py msi [--sign CERTIFICATE.pfx [--timestamp URL]]
python packaging/build.py pkg [--sign "COMPANY (TEAM)"]     on macOS; has not been run
python packaging/build.py lock                              after a change to the dependencies
"""

import argparse
import sys
from pathlib import Path

import contents
import debian_package
import macos_package
import windows_package
from workshop import PROJECT, lock

MOST_MEGABYTES = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("deb", "msi", "pkg", "lock"))
    parser.add_argument("--sign", metavar="CERTIFICATE", help="its password is read from COUNTERSIGN_SIGNING_PASSWORD")
    parser.add_argument(
        "--timestamp", metavar="URL", help="an RFC 3161 service, so that the signature outlives the certificate"
    )
    arguments, version = parser.parse_args(), PROJECT["version"]
    if arguments.sign and arguments.what not in ("msi", "pkg"):
        parser.error("apt checks a repository's signature, not a package's: sign the repository")
    if arguments.sign and arguments.what == "msi" and not Path(arguments.sign).is_file():
        parser.error(f"there is no certificate at {arguments.sign}")
    if arguments.what == "lock":
        return lock()
    if arguments.what == "deb":
        installer = debian_package.build(version)
    elif arguments.what == "msi":
        sign = windows_package.signer(Path(arguments.sign).resolve(), arguments.timestamp) if arguments.sign else None
        installer = windows_package.build(version, sign)
    else:
        installer = macos_package.build(version, arguments.sign)
    contents.write_checksums()
    megabytes = installer.stat().st_size / 1e6
    print(f"{installer}: {megabytes:.0f} MB")
    return sys.exit(f"That is more than {MOST_MEGABYTES} MB.") if megabytes > MOST_MEGABYTES else None


if __name__ == "__main__":
    main()
