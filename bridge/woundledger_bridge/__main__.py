from woundledger_bridge.cli import main

raise SystemExit(main())
