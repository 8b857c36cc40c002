from cmtrees.cli.main import main

main()
