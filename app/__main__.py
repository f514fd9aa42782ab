from app.cli.command import main

main()
