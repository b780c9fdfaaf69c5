# Not applied to any cluster. See docs/agones.md.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  selectors:
    # A server that is in use is filled before an unused one is taken.
    - matchLabels:
        agones.dev/fleet: arena
      gameServerState: Allocated
      counters:
        matches:
          minAvailable: 1
    - matchLabels:
        agones.dev/fleet: arena
      gameServerState: Ready
      counters:
        matches:
          minAvailable: 1
  counters:
    matches:
      action: Increment
      amount: 1
