# Not applied to any cluster. See docs/agones.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: arena
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 15
        periodSeconds: 5
        failureThreshold: 3
      counters:
        matches:
          count: 0
          capacity: 16 # the same as --max-matches
      template:
        spec:
          terminationGracePeriodSeconds: 230 # --grace, and time to close
          containers:
            - name: arena
              image: YOUR_IMAGE
              command: [java, -jar, arena.jar, serve, --max-matches=16, --grace=200]
