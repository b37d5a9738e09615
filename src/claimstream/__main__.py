from claimstream.cli.app import main

main()
