# A config to start from, for the systemd unit and the Dockerfile. Replace the demo with your own providers.
providers:
  demo: { plugin: demo }
routes:
  - { model: demo, provider: demo }
# A relative path would be beside this file, where the service may not write. The same holds for capture's `dir`.
ledger: { url: "sqlite:/var/lib/turnout/turnout.db" }
log: { format: json }
