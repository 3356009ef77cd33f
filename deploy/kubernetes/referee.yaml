# Needs the image, and a secret `rummy-referee` with `api-keys`. See docs/operations.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rummy-referee
spec:
  selector:
    matchLabels: {app: rummy-referee}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  template:
    metadata:
      labels: {app: rummy-referee}
    spec:
      automountServiceAccountToken: false
      # Otherwise the Service below would set RUMMY_REFEREE_PORT to a tcp:// address.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 35
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: rummy-referee}
      containers:
        - name: referee
          image: rummy-referee:1.3.0
          ports:
            - {name: http, containerPort: 8000}
          env:
            # The default counts the node's cores, not the container's limit.
            - {name: RUMMY_REFEREE_WORKERS, value: "1"}
            - name: RUMMY_REFEREE_API_KEYS
              valueFrom:
                secretKeyRef: {name: rummy-referee, key: api-keys}
          resources:
            requests: {cpu: 500m, memory: 128Mi}
            limits: {cpu: "1", memory: 384Mi}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 3
          lifecycle:
            # Traffic still arrives for a moment after a pod is told to stop.
            preStop:
              exec: {command: [sleep, "10"]}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 32Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: rummy-referee
spec:
  selector: {app: rummy-referee}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: rummy-referee
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: rummy-referee}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rummy-referee
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: rummy-referee}
