openapi: 3.0.3
info:
  title: llzkd
  version: "1"
  description: >-
    A proving service. A client submits an input, and waits for the proof or polls for it.
    A worker that listens serves only /healthz, /readyz and /metrics.
security:
  - token: []
  - {}
paths:
  /v1/circuits:
    get:
      operationId: listCircuits
      summary: List the circuits, with the shapes of their inputs
      responses:
        "200":
          description: The circuits, by name.
          content:
            application/json:
              schema:
                type: object
                required: [circuits]
                properties:
                  circuits: {type: array, items: {$ref: "#/components/schemas/Circuit"}}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
  /v1/circuits/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getCircuit
      summary: Describe one circuit
      responses:
        "200":
          description: The circuit.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Circuit"}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
  /v1/circuits/{name}/verification-key:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      operationId: getVerificationKey
      summary: Get a circuit's verification key
      responses:
        "200":
          description: The contents of verification_key.json.
          content:
            application/json:
              schema: {type: object}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
  /v1/circuits/{name}/verify:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: verifyProof
      summary: Verify a proof
      requestBody:
        required: true
        description: >-
          Other keys are ignored, so a job's result can be sent as it is. Its outputs are thus not
          verified. Take them from public, which starts with them.
        content:
          application/json:
            schema:
              type: object
              required: [public, proof]
              properties:
                public: {$ref: "#/components/schemas/Public"}
                proof: {$ref: "#/components/schemas/Proof"}
      responses:
        "200":
          description: The proof is well formed. Only valid says whether it holds.
          content:
            application/json:
              schema:
                type: object
                required: [valid]
                properties:
                  valid: {type: boolean}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/Full"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/circuits/{name}/proofs:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      operationId: submitJob
      summary: Submit an input
      parameters:
        - $ref: "#/components/parameters/wait"
        - name: reduce
          in: query
          description: Takes the integers of the input modulo the prime, where they would be refused.
          schema: {type: boolean, default: false}
        - name: Idempotency-Key
          in: header
          description: >-
            A random text that the client chooses for this job. A request with the same circuit, key and
            body gets the same job, and adds none, until that job's result has expired.
          schema: {type: string, maxLength: 255}
      requestBody:
        required: true
        description: An input, as for llzkc prove. Its contents tell its kind, and its Content-Type is ignored.
        content:
          application/json:
            schema:
              oneOf: [{type: object}, {type: array, items: {}}]
          application/octet-stream:
            schema: {type: string, format: binary, description: A .wtns file.}
      responses:
        "200":
          description: The job has ended. Its status says whether it has a proof.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "202":
          description: The job is stored, and will get a result.
          headers:
            Location: {$ref: "#/components/headers/Location"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: The Idempotency-Key was used for another input.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "429": {$ref: "#/components/responses/Full"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /v1/proofs/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}}
    get:
      operationId: getJob
      summary: Poll for a result, or wait for it
      parameters: [{$ref: "#/components/parameters/wait"}]
      responses:
        "200":
          description: How the job stands.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "400": {$ref: "#/components/responses/Malformed"}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      operationId: cancelJob
      summary: Cancel a job
      responses:
        "200":
          description: The job is cancelled, and has the status error. Its input is erased.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Job"}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: The job has another result already, and keeps it.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Error"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /healthz:
    get:
      operationId: getHealth
      summary: Ask whether the process is alive
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
  /readyz:
    get:
      operationId: getReadiness
      summary: Ask whether the process takes jobs
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /metrics:
    get:
      operationId: getMetrics
      summary: Get the metrics of this process
      responses:
        "200":
          description: Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
  /openapi.yaml:
    get:
      operationId: getDescription
      summary: Get this file
      responses:
        "200":
          description: This file.
          content:
            application/yaml:
              schema: {type: object}
        "401": {$ref: "#/components/responses/NoToken"}
        "403": {$ref: "#/components/responses/NotLocal"}
components:
  securitySchemes:
    token: {type: http, scheme: bearer, description: Needed if the service was started with a token.}
  parameters:
    name:
      {name: name, in: path, required: true, description: The name of the circuit's folder., schema: {type: string}}
    wait:
      name: wait
      in: query
      description: How long to wait for the job to end. Anything above 5m counts as that.
      schema: {type: string, example: 30s}
  headers:
    Location: {required: true, description: Where to poll., schema: {type: string}}
    Retry-After: {required: true, description: Seconds to wait., schema: {type: integer}}
  responses:
    Healthy:
      description: It is.
      content:
        application/json:
          schema:
            type: object
            required: [status]
            properties:
              status: {type: string, enum: [ok]}
    Malformed:
      description: The request is malformed. No job is added.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NoToken:
      description: The token is missing or wrong.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotLocal:
      description: The service has no token, and the request names another host than loopback, or comes from a web page.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    NotFound:
      description: There is no such circuit or job, or the result has expired.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    TooLarge:
      description: The body is too large.
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Full:
      description: The queue is full, or too many bodies are being read. No job is added.
      headers:
        Retry-After: {$ref: "#/components/headers/Retry-After"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
    Unavailable:
      description: >-
        The process is shutting down, or NATS does not answer. A job may have been stored all the same,
        so retry with the same Idempotency-Key.
      headers:
        Retry-After: {$ref: "#/components/headers/Retry-After"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Error"}
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: {type: string, description: The cause. It holds no value of an input.}
    Public:
      type: array
      description: The contents of public.json.
      items: {type: string}
    Proof: {type: object, description: The contents of proof.json.}
    Key:
      type: string
      description: The first 8 bytes of the SHA-256 of the verification key, in hexadecimal.
    Circuit:
      type: object
      required: [name, key, backend, constraints, dev, inputs]
      properties:
        name: {type: string}
        key: {$ref: "#/components/schemas/Key"}
        backend: {type: string, enum: [groth16, plonk]}
        constraints: {type: integer}
        dev: {type: boolean, description: Whether the keys are only fit for development.}
        inputs:
          type: array
          description: Empty for a .zkey file without a .sym file.
          items:
            type: object
            required: [name, shape, public]
            properties:
              name: {type: string}
              shape: {type: array, items: {type: integer}, description: Empty for a single field element.}
              public: {type: boolean}
    Job:
      type: object
      required: [id, circuit, status, key]
      properties:
        id: {type: string}
        circuit: {type: string}
        status:
          type: string
          enum: [queued, running, proved, "false", error]
          description: >-
            The last three end a job. false says that a constraint or an assertion fails, and error that there
            is no proof for another reason.
        key: {$ref: "#/components/schemas/Key"}
        line: {type: integer, enum: [1], description: "In a job that has ended, as in the result of a batch."}
        outputs: {type: object, description: "If proved, the outputs by name."}
        public: {$ref: "#/components/schemas/Public"}
        proof: {$ref: "#/components/schemas/Proof"}
        error: {type: string, description: "If the job has ended without a proof, why."}
