openapi: 3.1.0
info:
  title: Loandesk
  description: The first review of loan applications. Code judges, models explain, people decide.
  version: 0.2.0
paths:
  /applicants/imports:
    post:
      tags:
      - Applicants
      summary: Import Applicants
      description: 'Stores a file''s good rows and lists the bad ones, with 200. The file may be up to 50 MB.


        A file that can''t be read, or whose columns are in doubt, is a 422, and nothing of it is stored.'
      operationId: import_applicants
      parameters:
      - name: set
        in: query
        required: false
        schema:
          type: array
          items:
            type: string
            maxLength: 1000
          maxItems: 150
          description: A value for every row, such as `loan_type=personal`. Can be repeated.
          default: []
          title: Set
        description: A value for every row, such as `loan_type=personal`. Can be repeated.
      - name: dry_run
        in: query
        required: false
        schema:
          type: boolean
          description: Report what would happen, and store nothing.
          default: false
          title: Dry Run
        description: Report what would happen, and store nothing.
      - name: review
        in: query
        required: false
        schema:
          type: boolean
          description: Queue a review for each applicant that needs one.
          default: false
          title: Review
        description: Queue a review for each applicant that needs one.
      - name: name
        in: query
        required: false
        schema:
          type: string
          maxLength: 200
          description: What the console calls this import. By default, the file's name.
          default: ''
          title: Name
        description: What the console calls this import. By default, the file's name.
      - name: keep_absent
        in: query
        required: false
        schema:
          type: boolean
          description: An update keeps the stored value of each field that the file has no column for.
          default: false
          title: Keep Absent
        description: An update keeps the stored value of each field that the file has no column for.
      - name: replaces
        in: query
        required: false
        schema:
          type: string
          maxLength: 200
          description: The id of an earlier import, which is undone afterwards.
          default: ''
          title: Replaces
        description: The id of an earlier import, which is undone afterwards.
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                  description: CSV, TSV, XLSX, JSON or JSON Lines.
                map:
                  type: string
                  description: A column map in YAML, as text or as a file.
                  default: ''
                set:
                  default: []
                  description: A value for every row, such as `loan_type=personal`. Can be repeated.
                  items:
                    maxLength: 1000
                    type: string
                  maxItems: 150
                  title: Set
                  type: array
                dry_run:
                  default: false
                  description: Report what would happen, and store nothing.
                  title: Dry Run
                  type: boolean
                review:
                  default: false
                  description: Queue a review for each applicant that needs one.
                  title: Review
                  type: boolean
                name:
                  default: ''
                  description: What the console calls this import. By default, the file's name.
                  maxLength: 200
                  title: Name
                  type: string
                keep_absent:
                  default: false
                  description: An update keeps the stored value of each field that the file has no column for.
                  title: Keep Absent
                  type: boolean
                replaces:
                  default: ''
                  description: The id of an earlier import, which is undone afterwards.
                  maxLength: 200
                  title: Replaces
                  type: string
              required:
              - file
              additionalProperties: false
          application/json:
            schema:
              type: string
              format: binary
          application/octet-stream:
            schema:
              type: string
              format: binary
        x-other-content:
          text/csv:
            schema:
              type: string
              format: binary
          text/tab-separated-values:
            schema:
              type: string
              format: binary
          application/vnd.openxmlformats-officedocument.spreadsheetml.sheet:
            schema:
              type: string
              format: binary
          application/x-ndjson:
            schema:
              type: string
              format: binary
        description: The file itself may also be sent as `text/csv`, `text/tab-separated-values`, `application/vnd.openxmlformats-officedocument.spreadsheetml.sheet`,
          `application/x-ndjson`.
      security:
      - key: []
  /exports/results:
    get:
      tags:
      - Applicants
      summary: Export Results
      description: 'CSV with a row for each applicant: its newest review, and the decision on it.'
      operationId: export_results
      parameters:
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - intake
            - reviewing
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            - withdrawn
            - removed
            - erased
            type: string
          - type: 'null'
          title: Status
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews:
    post:
      tags:
      - Reviews
      summary: Start Review
      description: The review is stored before the 202, with a snapshot of the applicant and the policy version.
      operationId: start_review
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReview'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Reviews
      summary: List Reviews
      description: Newest first. `since` and `until` go by when a review was accepted.
      operationId: list_reviews
      parameters:
      - name: applicant_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Applicant Id
      - name: reference
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Reference
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - queued
            - running
            - completed
            - failed
            - cancelled
            type: string
          - type: 'null'
          title: Status
      - name: recommendation
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - approve
            - needs_review
            type: string
          - type: 'null'
          title: Recommendation
      - name: awaiting_decision
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Awaiting Decision
      - name: risk_category
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - low
            - medium
            - high
            - unknown
            type: string
          - type: 'null'
          title: Risk Category
      - name: policy_status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - met
            - not_met
            - insufficient_data
            - no_policy
            type: string
          - type: 'null'
          title: Policy Status
      - name: mode
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - model
            - rules
            - degraded
            type: string
          - type: 'null'
          title: Mode
      - name: loan_type
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Loan Type
      - name: branch
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
      - name: assigned_to
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Assigned To
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: A time, or a UTC day.
          title: Since
        description: A time, or a UTC day.
      - name: until
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included.
          title: Until
        description: Not included.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Review_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/redo:
    post:
      tags:
      - Reviews
      summary: Redo Reviews
      description: Reviews again, as a batch, each undecided applicant whose newest review has ended and matches.
      operationId: redo_reviews
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Redo'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RedoReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}:
    get:
      tags:
      - Reviews
      summary: Get Review
      description: 200 in every state, with `Retry-After` until the review ends.
      operationId: get_review
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/cancel:
    post:
      tags:
      - Reviews
      summary: Cancel Review
      description: A queued review ends at once, and a running one at its next step.
      operationId: cancel_review
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/confirmations:
    post:
      tags:
      - Reviews
      summary: Confirm Facts
      description: Accepts facts from `proposed_facts`, and gives the new review that uses them.
      operationId: confirm_facts
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewConfirmation'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/audit:
    get:
      tags:
      - Reviews
      summary: Get Audit Bundle
      description: The snapshot, policy, prompts, steps, raw replies and decisions. `loandesk audit verify` checks
        it.
      operationId: get_audit_bundle
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
                title: Response Get Audit Bundle
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/steps:
    get:
      tags:
      - Reviews
      summary: List Review Steps
      description: Each agent's attempts and each of the supervisor's moves, oldest first, chained by hash.
      operationId: list_review_steps
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Step_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/cost:
    get:
      tags:
      - Reviews
      summary: Get Review Cost
      operationId: get_review_cost
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobCost'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/events:
    get:
      tags:
      - Reviews
      summary: Stream Review Events
      operationId: stream_review_events
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Last-Event-Id
      responses:
        '200':
          description: '`step` (its `id` is the step''s `seq`), `token` (provisional text: `agent`, `attempt`, `offset`,
            `text`) and `status`. The stream closes when the job ends.'
          content:
            text/event-stream:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /decisions:
    get:
      tags:
      - Decisions
      summary: List All Decisions
      description: Every decision ever made, newest first, those that were later changed included.
      operationId: list_all_decisions
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: A time, or a UTC day.
          title: Since
        description: A time, or a UTC day.
      - name: until
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included.
          title: Until
        description: Not included.
      - name: outcome
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            type: string
          - type: 'null'
          title: Outcome
      - name: against_advice
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Against Advice
      - name: branch
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ListedDecision_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /decisions/{decision_id}:
    get:
      tags:
      - Decisions
      summary: Get Decision
      description: Check `in_force` before you act on it.
      operationId: get_decision
      parameters:
      - name: decision_id
        in: path
        required: true
        schema:
          type: string
          title: Decision Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ListedDecision'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /exports/decisions:
    get:
      tags:
      - Decisions
      summary: Export Decisions
      description: The same as CSV, each with its reasons and the figures that were reviewed.
      operationId: export_decisions
      parameters:
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: A time, or a UTC day.
          title: Since
        description: A time, or a UTC day.
      - name: until
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included.
          title: Until
        description: Not included.
      - name: outcome
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            type: string
          - type: 'null'
          title: Outcome
      - name: against_advice
        in: query
        required: false
        schema:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Against Advice
      - name: branch
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
      responses:
        '200':
          description: Successful Response
          content:
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/decisions:
    post:
      tags:
      - Decisions
      summary: Decide
      description: 'A denial needs reason codes, and going against the recommendation needs a note.


        `If-Match` takes the applicant''s `ETag`.'
      operationId: decide
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`handling=strict` turns on the console''s safeguards.'
          title: Prefer
        description: '`handling=strict` turns on the console''s safeguards.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewDecision'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Decisions
      summary: List Decisions
      description: Oldest first. The last that is `final` is in force.
      operationId: list_decisions
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Decision_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/decisions/{decision_id}/second-approval:
    post:
      tags:
      - Decisions
      summary: Give Second Approval
      description: Another person agrees, which makes the decision final, or refuses it. The same person gets 403.
      operationId: give_second_approval
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: decision_id
        in: path
        required: true
        schema:
          type: string
          title: Decision Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`handling=strict` turns on the console''s safeguards.'
          title: Prefer
        description: '`handling=strict` turns on the console''s safeguards.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSecondApproval'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/decisions/{decision_id}/conditions/{condition_id}/clear:
    post:
      tags:
      - Decisions
      summary: Clear Condition
      description: One of an approval's conditions has been met.
      operationId: clear_condition
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: decision_id
        in: path
        required: true
        schema:
          type: string
          title: Decision Id
      - name: condition_id
        in: path
        required: true
        schema:
          type: string
          title: Condition Id
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Clearing'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/decisions/{decision_id}/unanswered:
    post:
      tags:
      - Decisions
      summary: Close Unanswered
      description: Closes the file of a counteroffer that wasn't taken, or of an application that was never completed.
      operationId: close_unanswered
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: decision_id
        in: path
        required: true
        schema:
          type: string
          title: Decision Id
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Remark'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Decision'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/notice:
    get:
      tags:
      - Notices
      summary: Get Notice
      description: 'For the decision in force. With `Accept: text/html`, it is a page to print.'
      operationId: get_notice
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: decision_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          description: An earlier decision, whose notice was sent.
          title: Decision Id
        description: An earlier decision, whose notice was sent.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
            text/html:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
          description: Conflict
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/notice/details:
    put:
      tags:
      - Notices
      summary: Put Notice Details
      description: Replaces the details, and gives the notice that uses them.
      operationId: put_notice_details
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NoticeDetails'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/notice/sent:
    post:
      tags:
      - Notices
      summary: Record Notice Sent
      description: Seals the notice as it stands, even if it is a draft, and stops its clock. Loandesk sends nothing.
      operationId: record_notice_sent
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSending'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Notice'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}:
    put:
      tags:
      - Applicants
      summary: Put Applicant
      description: Stores or replaces the whole record.
      operationId: put_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          pattern: ^[A-Za-z0-9._:-]{1,64}$
          examples:
          - A104
          title: Applicant Id
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantBody'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Applicants
      summary: Get Applicant
      description: Send its `ETag` as `If-Match` with a change, to be told if someone else made one first.
      operationId: get_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - Applicants
      summary: Erase Applicant
      description: 'Erases the person''s data from the record, reviews, decisions and chats. It can''t be undone.


        The audit chains and the cost stay. Repeating it gives 204 too. Nothing is erased if it answers 409:

        `legal_hold`, or `job_running` while a worker stops one of the applicant''s jobs.'
      operationId: erase_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      responses:
        '204':
          description: Successful Response
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants:
    get:
      tags:
      - Applicants
      summary: List Applicants
      description: In the order of their ids.
      operationId: list_applicants
      parameters:
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - intake
            - reviewing
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            - withdrawn
            - removed
            - erased
            type: string
          - type: 'null'
          title: Status
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_StoredApplicant_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/reopen:
    post:
      tags:
      - Applicants
      summary: Reopen Applicant
      description: 'Back to `intake`, with the record, reviews and decisions kept.


        A client may only from `flagged` or `incomplete`.'
      operationId: reopen_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Reopening'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Reopened'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/withdraw:
    post:
      tags:
      - Applicants
      summary: Withdraw Applicant
      description: The applicant no longer wants the loan. An approved or denied application must be reopened first.
      operationId: withdraw_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Why'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/assignment:
    put:
      tags:
      - Applicants
      summary: Assign Applicant
      operationId: assign_applicant
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Assignment'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/legal-hold:
    put:
      tags:
      - Applicants
      summary: Place Legal Hold
      description: It can't be erased until the hold is lifted.
      operationId: place_legal_hold
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Why'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - Applicants
      summary: Lift Legal Hold
      operationId: lift_legal_hold
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredApplicant'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/history:
    get:
      tags:
      - Applicants
      summary: List History
      description: Every edit, review, reopening, decision and notice, oldest first.
      operationId: list_history
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_HistoryEntry_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents:
    post:
      tags:
      - Documents
      summary: Add Document
      description: Stores a file of up to 10 MB, and reads it as a job. A link's token may add to its own application.
      operationId: add_document
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                kind:
                  type: string
                  enum:
                  - pay_slip
                  - bank_statement
                  - other
              required:
              - file
      security:
      - key: []
    get:
      tags:
      - Documents
      summary: List Documents
      description: Oldest first. A link's token sees only what the applicant added, and none of its figures.
      operationId: list_documents
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Document_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}:
    get:
      tags:
      - Documents
      summary: Get Document
      operationId: get_document
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}/file:
    get:
      tags:
      - Documents
      summary: Download Document
      description: The bytes as they were sent, as an attachment. The access log records it.
      operationId: download_document
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      responses:
        '200':
          description: Successful Response
          content:
            application/octet-stream:
              schema:
                type: string
                format: binary
            application/pdf:
              schema:
                type: string
                format: binary
            image/jpeg:
              schema:
                type: string
                format: binary
            image/png:
              schema:
                type: string
                format: binary
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}/steps:
    get:
      tags:
      - Documents
      summary: List Document Steps
      description: The text of its pages and each of the model's answers, oldest first, chained by hash.
      operationId: list_document_steps
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      - name: reading_id
        in: query
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: By default, the newest reading.
          title: Reading Id
        description: By default, the newest reading.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Step_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}/figures:
    put:
      tags:
      - Documents
      summary: Enter Document Figures
      description: Figures that a person has read off the page. They replace any that a model read.
      operationId: enter_document_figures
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/EnteredFigures'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}/set-aside:
    post:
      tags:
      - Documents
      summary: Set Document Aside
      description: Later reviews don't use it, and say so. The file is kept.
      operationId: set_document_aside
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SettingAside'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - Documents
      summary: Bring Document Back
      description: Later reviews use it again, with the reading that it had.
      operationId: bring_document_back
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /applicants/{applicant_id}/documents/{document_id}/read-again:
    post:
      tags:
      - Documents
      summary: Read Document Again
      description: Replaces its reading with a new one, which may cost model calls. It is no longer set aside.
      operationId: read_document_again
      parameters:
      - name: applicant_id
        in: path
        required: true
        schema:
          type: string
          title: Applicant Id
      - name: document_id
        in: path
        required: true
        schema:
          type: string
          title: Document Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Document'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/questions:
    post:
      tags:
      - Conversations
      summary: Ask About Review
      description: 'Payments, ratios, what-if runs of the review''s policy version, and what its steps recorded.


        The review must have completed. A question changes nothing in it.'
      operationId: ask_about_review
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
              examples:
              - text: What is the payment at 9% over 20 years, and would they reach the best tier with a score of
                  760?
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Question'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Conversations
      summary: List Review Questions
      description: Oldest first.
      operationId: list_review_questions
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Question_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/questions/{question_id}:
    get:
      tags:
      - Conversations
      summary: Get Review Question
      description: 200 in every state, with `Retry-After` until the question ends.
      operationId: get_review_question
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Question'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/questions/{question_id}/steps:
    get:
      tags:
      - Conversations
      summary: List Review Question Steps
      description: Each agent's attempts and each of the supervisor's moves, oldest first, chained by hash.
      operationId: list_review_question_steps
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Step_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/questions/{question_id}/cost:
    get:
      tags:
      - Conversations
      summary: Get Review Question Cost
      operationId: get_review_question_cost
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobCost'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/questions/{question_id}/events:
    get:
      tags:
      - Conversations
      summary: Stream Review Question Events
      operationId: stream_review_question_events
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Last-Event-Id
      responses:
        '200':
          description: '`step` (its `id` is the step''s `seq`), `token` (provisional text: `agent`, `attempt`, `offset`,
            `text`) and `status`. The stream closes when the job ends.'
          content:
            text/event-stream:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /reviews/{review_id}/scenarios:
    post:
      tags:
      - Conversations
      summary: Run Review Scenario
      description: 'Runs the review''s policy version on a changed copy of its application, and can solve for one
        number.


        The review must have completed. No model is called, and nothing is stored.'
      operationId: run_review_scenario
      parameters:
      - name: review_id
        in: path
        required: true
        schema:
          type: string
          title: Review Id
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Scenario'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScenarioOutcome'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes:
    post:
      tags:
      - Intakes
      summary: Open Intake
      description: Gives the applicant's link. Only its hash is kept, so no other route can show it.
      operationId: open_intake
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/NewIntake'
              - type: 'null'
              title: New
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/OpenedIntake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Intakes
      summary: List Intakes
      description: Newest first.
      operationId: list_intakes
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Intake_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/current:
    get:
      tags:
      - Intakes
      summary: Get Current Intake
      description: The intake that the caller's token opens.
      operationId: get_current_intake
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Intake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}:
    get:
      tags:
      - Intakes
      summary: Get Intake
      description: 'The answers so far and the transcript: all that is needed to resume the chat.'
      operationId: get_intake
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Intake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    patch:
      tags:
      - Intakes
      summary: Edit Intake
      description: Sets answers directly, with no model. If one can't be used, none is set.
      operationId: edit_intake
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/IntakeEdit'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Intake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/messages:
    post:
      tags:
      - Intakes
      summary: Send Message
      description: Messages count in the order that they are accepted. One need not wait for the answer to another.
      operationId: send_message
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
              examples:
              - text: I'm Asha Rao. I need a home loan of 45 lakh over 20 years, and I earn 1.5 lakh a month.
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IntakeMessage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/messages/{message_id}:
    get:
      tags:
      - Intakes
      summary: Get Message
      description: 200 in every state, with `Retry-After` until the message has been answered.
      operationId: get_message
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: message_id
        in: path
        required: true
        schema:
          type: string
          title: Message Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IntakeMessage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/submit:
    post:
      tags:
      - Intakes
      summary: Submit Intake
      description: Stores the applicant as self-reported and starts a review. With fields still missing it is 409.
      operationId: submit_intake
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: if-match
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          description: An `ETag`. If it is stale, the answer is 412.
          title: If-Match
        description: An `ETag`. If it is stale, the answer is 412.
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Intake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/revoke:
    post:
      tags:
      - Intakes
      summary: Revoke Link
      description: The link stops working at once. The answers stay, and a key can still finish the chat.
      operationId: revoke_link
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Intake'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/messages/{message_id}/steps:
    get:
      tags:
      - Intakes
      summary: List Message Steps
      description: Each agent's attempts and each of the supervisor's moves, oldest first, chained by hash.
      operationId: list_message_steps
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: message_id
        in: path
        required: true
        schema:
          type: string
          title: Message Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Step_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/messages/{message_id}/cost:
    get:
      tags:
      - Intakes
      summary: Get Message Cost
      operationId: get_message_cost
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: message_id
        in: path
        required: true
        schema:
          type: string
          title: Message Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobCost'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /intakes/{intake_id}/messages/{message_id}/events:
    get:
      tags:
      - Intakes
      summary: Stream Message Events
      operationId: stream_message_events
      parameters:
      - name: intake_id
        in: path
        required: true
        schema:
          type: string
          title: Intake Id
      - name: message_id
        in: path
        required: true
        schema:
          type: string
          title: Message Id
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Last-Event-Id
      responses:
        '200':
          description: '`step` (its `id` is the step''s `seq`), `token` (provisional text: `agent`, `attempt`, `offset`,
            `text`) and `status`. The stream closes when the job ends.'
          content:
            text/event-stream:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/questions:
    post:
      tags:
      - Conversations
      summary: Ask Coach
      description: General money education. An intake's token that has used up its questions gets 409 `too_many_turns`.
      operationId: ask_coach
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CoachQuestion'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Conversations
      summary: List Coach Questions
      description: Newest first, whoever asked.
      operationId: list_coach_questions
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_CoachQuestion_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/conversation:
    get:
      tags:
      - Conversations
      summary: Get Coach Conversation
      description: The last 30 questions that were asked with this key or token, each with its text and its answer.
      operationId: get_coach_conversation
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CoachConversation'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/questions/{question_id}:
    get:
      tags:
      - Conversations
      summary: Get Coach Question
      description: 200 in every state, with `Retry-After` until it ends. An intake's token finds only its own.
      operationId: get_coach_question
      parameters:
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: Prefer
        in: header
        required: false
        schema:
          anyOf:
          - type: string
          - type: 'null'
          description: '`wait=N` holds the answer until the job ends, up to 60 s.'
          title: Prefer
        description: '`wait=N` holds the answer until the job ends, up to 60 s.'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CoachQuestion'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/questions/{question_id}/steps:
    get:
      tags:
      - Conversations
      summary: List Coach Question Steps
      description: Each agent's attempts and each of the supervisor's moves, oldest first, chained by hash.
      operationId: list_coach_question_steps
      parameters:
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Step_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/questions/{question_id}/cost:
    get:
      tags:
      - Conversations
      summary: Get Coach Question Cost
      operationId: get_coach_question_cost
      parameters:
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/JobCost'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /coach/questions/{question_id}/events:
    get:
      tags:
      - Conversations
      summary: Stream Coach Question Events
      operationId: stream_coach_question_events
      parameters:
      - name: question_id
        in: path
        required: true
        schema:
          type: string
          title: Question Id
      - name: Last-Event-ID
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Last-Event-Id
      responses:
        '200':
          description: '`step` (its `id` is the step''s `seq`), `token` (provisional text: `agent`, `attempt`, `offset`,
            `text`) and `status`. The stream closes when the job ends.'
          content:
            text/event-stream:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /policies:
    post:
      tags:
      - Policies
      summary: Publish Policy
      description: Makes it the active version. To roll back, publish an earlier one's text. A 422 names each line.
      operationId: publish_policy
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      responses:
        '200':
          description: This text is the active version already.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedPolicy'
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PublishedPolicy'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewPolicy'
        x-other-content:
          application/yaml:
            schema:
              type: string
            example: "format: 1\nname: Personal loans\nloan_types:\n  personal:\n    tiers:\n      - name: standard\n\
              \        risk_category: medium\n        conditions:\n          - credit_score >= 660\n"
        description: The file itself may also be sent as `application/yaml`.
      security:
      - key: []
    get:
      tags:
      - Policies
      summary: List Policies
      description: Newest first.
      operationId: list_policies
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PolicyVersion_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /policies/active:
    get:
      tags:
      - Policies
      summary: Get Active Policy
      description: The version that new reviews use.
      operationId: get_active_policy
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPolicy'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /policies/{version}:
    get:
      tags:
      - Policies
      summary: Get Policy
      description: A published version never changes.
      operationId: get_policy
      parameters:
      - name: version
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
          examples:
          - 1
          title: Version
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPolicy'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /policies/{version}/diff:
    get:
      tags:
      - Policies
      summary: Compare Policies
      description: The lines that differ between two versions.
      operationId: compare_policies
      parameters:
      - name: version
        in: path
        required: true
        schema:
          type: integer
          minimum: 1
          examples:
          - 1
          title: Version
      - name: against
        in: query
        required: false
        schema:
          anyOf:
          - type: integer
            minimum: 1
          - type: 'null'
          description: By default, the version before.
          title: Against
        description: By default, the version before.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PolicyDiff'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /backtests:
    get:
      tags:
      - Backtests
      summary: Backtest Active Policy
      description: The active policy, over all the stored applicants as they are now.
      operationId: backtest_active_policy
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BacktestReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    post:
      tags:
      - Backtests
      summary: Run Backtest
      description: Runs a policy over the stored applicants and answers with the counts. It stores nothing.
      operationId: run_backtest
      requestBody:
        content:
          application/json:
            schema:
              anyOf:
              - $ref: '#/components/schemas/NewBacktest'
              - type: 'null'
              title: New
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BacktestReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /events:
    get:
      tags:
      - Events and webhooks
      summary: List Events
      description: Every event, oldest first, with none skipped. A page without items means that you are up to date.
      operationId: list_events
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks:
    post:
      tags:
      - Events and webhooks
      summary: Add Webhook
      description: It gets the events that happen from now on.
      operationId: add_webhook
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Events and webhooks
      summary: List Webhooks
      operationId: list_webhooks
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Webhook_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}:
    get:
      tags:
      - Events and webhooks
      summary: Get Webhook
      operationId: get_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    put:
      tags:
      - Events and webhooks
      summary: Change Webhook
      description: Replaces its URL and types. It keeps its secret, and its waiting deliveries go to the new URL.
      operationId: change_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    delete:
      tags:
      - Events and webhooks
      summary: Remove Webhook
      description: Its deliveries go with it. Their events stay in the feed.
      operationId: remove_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      responses:
        '204':
          description: Successful Response
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/rotate-secret:
    post:
      tags:
      - Events and webhooks
      summary: Rotate Webhook Secret
      description: For 24 hours, deliveries are signed with the old secret as well.
      operationId: rotate_webhook_secret
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookWithSecret'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/test:
    post:
      tags:
      - Events and webhooks
      summary: Test Webhook
      description: Sends a `webhook.test` event, with one attempt.
      operationId: test_webhook
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/resend:
    post:
      tags:
      - Events and webhooks
      summary: Resend Undelivered
      description: Makes every pending or failed delivery due now, with all its attempts before it.
      operationId: resend_undelivered
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Resent'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/deliveries:
    get:
      tags:
      - Events and webhooks
      summary: List Deliveries
      description: Newest first.
      operationId: list_deliveries
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      - name: status
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - pending
            - delivered
            - failed
            type: string
          - type: 'null'
          title: Status
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Delivery_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/deliveries/{delivery_id}:
    get:
      tags:
      - Events and webhooks
      summary: Get Delivery
      operationId: get_delivery
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      - name: delivery_id
        in: path
        required: true
        schema:
          type: string
          title: Delivery Id
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /webhooks/{webhook_id}/deliveries/{delivery_id}/resend:
    post:
      tags:
      - Events and webhooks
      summary: Resend Delivery
      description: Sends it again under the same `webhook-id`, even if it was delivered.
      operationId: resend_delivery
      parameters:
      - name: webhook_id
        in: path
        required: true
        schema:
          type: string
          title: Webhook Id
      - name: delivery_id
        in: path
        required: true
        schema:
          type: string
          title: Delivery Id
      responses:
        '202':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Delivery'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /keys:
    post:
      tags:
      - Keys
      summary: Create Key
      operationId: create_key
      parameters:
      - name: Idempotency-Key
        in: header
        required: false
        schema:
          anyOf:
          - type: string
            minLength: 1
            maxLength: 255
          - type: 'null'
          description: Repeating the request with the same key gives what the first one created.
          title: Idempotency-Key
        description: Repeating the request with the same key gives what the first one created.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewKey'
      responses:
        '201':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedKey'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/TooLarge'
        '415':
          $ref: '#/components/responses/WrongMediaType'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
    get:
      tags:
      - Keys
      summary: List Keys
      operationId: list_keys
      parameters:
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          description: The `next_cursor` of the page before.
          title: Cursor
        description: The `next_cursor` of the page before.
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Key_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /keys/{key_id}:
    delete:
      tags:
      - Keys
      summary: Revoke Key
      description: It stops working at once, and so do its console sessions.
      operationId: revoke_key
      parameters:
      - name: key_id
        in: path
        required: true
        schema:
          type: string
          title: Key Id
      responses:
        '204':
          description: Successful Response
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /audit/log:
    get:
      tags:
      - Keys
      summary: List Access Log
      description: Who exported data, read a bundle, made or revoked a key, or erased. Newest first.
      operationId: list_access_log
      parameters:
      - name: action
        in: query
        required: false
        schema:
          anyOf:
          - enum:
            - exported
            - bundle_read
            - document_downloaded
            - key_created
            - key_revoked
            - signed_in
            - sign_in_refused
            - person_signed_out
            - webhook_added
            - webhook_changed
            - webhook_secret_rotated
            - webhook_removed
            - erased
            type: string
          - type: 'null'
          title: Action
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: A time, or a UTC day.
          title: Since
        description: A time, or a UTC day.
      - name: until
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included.
          title: Until
        description: Not included.
      - name: cursor
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            pattern: ^[0-9]{0,9}$
          - type: 'null'
          title: Cursor
      - name: limit
        in: query
        required: false
        schema:
          type: integer
          maximum: 500
          minimum: 1
          default: 50
          title: Limit
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AccessEntry_'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /metrics:
    get:
      tags:
      - Operations
      summary: Get Metrics
      description: In Prometheus's text format.
      operationId: get_metrics
      responses:
        '200':
          description: Successful Response
          content:
            text/plain:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /costs:
    get:
      tags:
      - Operations
      summary: Report Costs
      description: Every finished model call that began in the period, conversations included.
      operationId: report_costs
      parameters:
      - name: since
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: A time, or a UTC day.
          title: Since
        description: A time, or a UTC day.
      - name: until
        in: query
        required: false
        schema:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          description: Not included.
          title: Until
        description: Not included.
      - name: group_by
        in: query
        required: false
        schema:
          enum:
          - day
          - agent
          - model
          type: string
          default: day
          title: Group By
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CostReport'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /prompts:
    get:
      tags:
      - Operations
      summary: List Prompts
      description: The prompts in force, and any file that is broken.
      operationId: list_prompts
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PromptsInForce'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /prompts/{prompt_hash}:
    get:
      tags:
      - Operations
      summary: Get Prompt
      description: Any version that a step names.
      operationId: get_prompt
      parameters:
      - name: prompt_hash
        in: path
        required: true
        schema:
          type: string
          title: Prompt Hash
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PromptVersion'
        '400':
          $ref: '#/components/responses/Malformed'
        '401':
          $ref: '#/components/responses/NoKey'
        '403':
          $ref: '#/components/responses/WrongRole'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooBusy'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - key: []
  /healthz:
    get:
      tags:
      - Operations
      summary: Get Liveness
      operationId: get_liveness
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Liveness'
  /readyz:
    get:
      tags:
      - Operations
      summary: Get Readiness
      operationId: get_readiness
      responses:
        '200':
          description: Successful Response
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '503':
          description: The database, or the worker inside, is down.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
components:
  schemas:
    AccessEntry:
      properties:
        seq:
          type: integer
          title: Seq
        action:
          type: string
          enum:
          - exported
          - bundle_read
          - document_downloaded
          - key_created
          - key_revoked
          - signed_in
          - sign_in_refused
          - person_signed_out
          - webhook_added
          - webhook_changed
          - webhook_secret_rotated
          - webhook_removed
          - erased
          title: Action
        by:
          type: string
          title: By
          description: The name of the key or the person, or the user who ran a command.
        key_id:
          type: string
          title: Key Id
          description: The key's or the person's id; `cli` for a command.
        at:
          type: string
          format: date-time
          title: At
        details:
          additionalProperties: true
          type: object
          title: Details
          description: They depend on the action, and hold ids but no personal data.
        hash:
          type: string
          title: Hash
          description: Keep a copy of the newest, for `loandesk audit verify --head`.
      additionalProperties: false
      type: object
      required:
      - seq
      - action
      - by
      - key_id
      - at
      - details
      - hash
      title: AccessEntry
    Activity:
      properties:
        sources:
          items:
            type: string
          type: array
          title: Sources
          description: The ids of the account's documents.
        currency:
          anyOf:
          - type: string
          - type: 'null'
          title: Currency
        first_day:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: First Day
        last_day:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Last Day
        closing_balance:
          anyOf:
          - type: number
          - type: 'null'
          title: Closing Balance
          description: The latest that a statement gives.
        regular_pay:
          items:
            $ref: '#/components/schemas/Series'
          type: array
          title: Regular Pay
          description: By payer, with the largest first.
        loan_payments:
          items:
            $ref: '#/components/schemas/Series'
          type: array
          title: Loan Payments
          description: By loan, with the largest first.
        returned_payments:
          items:
            $ref: '#/components/schemas/Entry'
          type: array
          title: Returned Payments
          description: 'Bounced payments and their fees: the newest 20, with the newest last.'
        overdraft_fees:
          items:
            $ref: '#/components/schemas/Entry'
          type: array
          title: Overdraft Fees
          description: The newest 20, with the newest last.
        large_deposits:
          items:
            $ref: '#/components/schemas/Entry'
          type: array
          title: Large Deposits
          description: 'Those above half a month''s income: the largest 20, with the largest first.'
      additionalProperties: false
      type: object
      required:
      - sources
      - currency
      - first_day
      - last_day
      - closing_balance
      - regular_pay
      - loan_payments
      - returned_payments
      - overdraft_fees
      - large_deposits
      title: Activity
    Applicant:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        applicant_id:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9._:-]{1,64}$
          - type: 'null'
          title: Applicant Id
        customer_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Customer Id
        age:
          anyOf:
          - type: integer
            maximum: 150.0
            minimum: 0.0
          - type: 'null'
          title: Age
        branch:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
        application_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Application Date
          description: The day that it was complete. By default, the day that it was first stored.
        loan_type:
          type: string
          maxLength: 200
          title: Loan Type
          description: 'Matched loosely: `Home Loan`, `home` and `mortgage` are one type.'
        requested_amount:
          type: number
          exclusiveMinimum: 0.0
          title: Requested Amount
        currency:
          anyOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: 'null'
          title: Currency
        purpose:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Purpose
        term_months:
          anyOf:
          - type: integer
            maximum: 1200.0
            minimum: 1.0
          - type: 'null'
          title: Term Months
        interest_rate:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Interest Rate
        credit_score:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Credit Score
          description: A number, or a range such as `735-739`.
        debt_to_income_ratio:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Debt To Income Ratio
          description: 'Percent: `25`, `25%`, or a range such as `20%-<30%`.'
        stable_income_years:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Stable Income Years
          description: A number, `10+ years`, `< 1 year` or `18 months`.
        annual_income:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Annual Income
        monthly_debt:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Debt
        employment_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employment Type
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
        property_value:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Property Value
        down_payment:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Down Payment
        loan_to_value:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Loan To Value
        other_liens:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Other Liens
          description: Other loans secured on the property.
        monthly_housing_costs:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Housing Costs
          description: Taxes, insurance and dues on the property, a month.
        property_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Property Type
        notes:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Notes
        co_borrowers:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoBorrower'
            type: array
            maxItems: 4
          - type: 'null'
          title: Co Borrowers
        attributes:
          anyOf:
          - additionalProperties:
              anyOf:
              - type: number
              - type: string
                maxLength: 200
              - type: boolean
            type: object
          - type: 'null'
          title: Attributes
          description: 'The lender''s own facts: numbers, text, `true` or `false`, and ISO dates.'
      additionalProperties: false
      type: object
      required:
      - loan_type
      - requested_amount
      title: Applicant
      description: An application. Absent or null means unknown.
      examples:
      - annual_income: 1200000
        credit_score: 780
        debt_to_income_ratio: 25
        loan_type: Home Loan
        notes: With the same employer for 5 years.
        requested_amount: 4500000
    ApplicantBody:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        applicant_id:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9._:-]{1,64}$
          - type: 'null'
          title: Applicant Id
        customer_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Customer Id
        age:
          anyOf:
          - type: integer
            maximum: 150.0
            minimum: 0.0
          - type: 'null'
          title: Age
        branch:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
        application_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Application Date
          description: The day that it was complete. By default, the day that it was first stored.
        loan_type:
          type: string
          maxLength: 200
          title: Loan Type
          description: 'Matched loosely: `Home Loan`, `home` and `mortgage` are one type.'
        requested_amount:
          type: number
          exclusiveMinimum: 0.0
          title: Requested Amount
        currency:
          anyOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: 'null'
          title: Currency
        purpose:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Purpose
        term_months:
          anyOf:
          - type: integer
            maximum: 1200.0
            minimum: 1.0
          - type: 'null'
          title: Term Months
        interest_rate:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Interest Rate
        credit_score:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Credit Score
          description: A number, or a range such as `735-739`.
        debt_to_income_ratio:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Debt To Income Ratio
          description: 'Percent: `25`, `25%`, or a range such as `20%-<30%`.'
        stable_income_years:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Stable Income Years
          description: A number, `10+ years`, `< 1 year` or `18 months`.
        annual_income:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Annual Income
        monthly_debt:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Debt
        employment_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employment Type
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
        property_value:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Property Value
        down_payment:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Down Payment
        loan_to_value:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Loan To Value
        other_liens:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Other Liens
          description: Other loans secured on the property.
        monthly_housing_costs:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Housing Costs
          description: Taxes, insurance and dues on the property, a month.
        property_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Property Type
        notes:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Notes
        co_borrowers:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoBorrower'
            type: array
            maxItems: 4
          - type: 'null'
          title: Co Borrowers
        attributes:
          anyOf:
          - additionalProperties:
              anyOf:
              - type: number
              - type: string
                maxLength: 200
              - type: boolean
            type: object
          - type: 'null'
          title: Attributes
          description: 'The lender''s own facts: numbers, text, `true` or `false`, and ISO dates.'
        status:
          anyOf:
          - type: string
            enum:
            - intake
            - reviewing
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            - withdrawn
            - removed
            - erased
          - type: 'null'
          title: Status
          readOnly: true
      additionalProperties: false
      type: object
      required:
      - loan_type
      - requested_amount
      title: ApplicantBody
      description: An application. Absent or null means unknown. What GET gives can be edited and sent back.
      examples:
      - annual_income: 1200000
        credit_score: 780
        debt_to_income_ratio: 25
        loan_type: Home Loan
        notes: With the same employer for 5 years.
        requested_amount: 4500000
    ApplicantEvent:
      properties:
        id:
          type: string
          title: Id
          description: The same each time that the event is read or delivered.
        type:
          type: string
          enum:
          - applicant.edited
          - applicant.reopened
          - applicant.withdrawn
          - applicant.removed
          - applicant.stored_again
          - applicant.erased
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened.
        data:
          $ref: '#/components/schemas/ApplicantEventData'
      additionalProperties: false
      type: object
      required:
      - id
      - type
      - timestamp
      - data
      title: ApplicantEvent
      description: An application has changed, has been opened again, or has left the desk.
    ApplicantEventData:
      properties:
        applicant_id:
          type: string
          title: Applicant Id
        applicant_status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Applicant Status
          description: Just after the event.
        applicant_stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Applicant Stage
        sequence:
          type: integer
          title: Sequence
          description: Of one applicant's events, the later has the higher. It has gaps.
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - applicant_status
      - applicant_stage
      - sequence
      title: ApplicantEventData
    AskedCoachQuestion:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          anyOf:
          - $ref: '#/components/schemas/Cost'
          - type: 'null'
          description: Null only for an applicant's own token.
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
          description: Plain text that passed compliance. Null until it has completed.
        intent:
          anyOf:
          - type: string
            enum:
            - debt
            - savings_retirement
            - spending
            - advice_seeking
            - off_topic
          - type: 'null'
          title: Intent
        sources:
          anyOf:
          - items:
              $ref: '#/components/schemas/Source'
            type: array
          - type: 'null'
          title: Sources
          description: What the answer rests on. A fixed answer has none.
        topics:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoachTopic'
            type: array
          - type: 'null'
          title: Topics
          description: The nearest articles, when none answered the question.
        rewritten:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Rewritten
          description: Whether compliance rewrote or replaced the coach's draft.
        text:
          type: string
          title: Text
          description: The question, as it was typed.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      - answer
      - intent
      - sources
      - topics
      - rewritten
      - text
      title: AskedCoachQuestion
    Assignment:
      properties:
        assigned_to:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Assigned To
          description: The name of an underwriter's key. Null releases the case.
      additionalProperties: false
      type: object
      required:
      - assigned_to
      title: Assignment
    BacktestReport:
      properties:
        policy:
          type: string
          title: Policy
        policy_status:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - met
            - not_met
            - insufficient_data
            - no_policy
          type: object
          title: Policy Status
        risk_category:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - low
            - medium
            - high
            - unknown
          type: object
          title: Risk Category
        rows:
          type: integer
          title: Rows
        conditions:
          items:
            $ref: '#/components/schemas/ConditionCount'
          type: array
          title: Conditions
          description: Those that fail most come first.
        tenure_from_notes:
          type: integer
          title: Tenure From Notes
          description: Applications whose stable income was read from the notes.
        against:
          anyOf:
          - $ref: '#/components/schemas/Comparison'
          - type: 'null'
        outcomes:
          anyOf:
          - additionalProperties:
              additionalProperties:
                type: integer
              type: object
            propertyNames:
              enum:
              - low
              - medium
              - high
              - unknown
            type: object
          - type: 'null'
          title: Outcomes
      additionalProperties: false
      type: object
      required:
      - policy
      - policy_status
      - risk_category
      - rows
      - conditions
      - tenure_from_notes
      - against
      - outcomes
      title: BacktestReport
    ChangedApplicant:
      properties:
        from:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: From
          description: Under the policy compared against.
        to:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: To
          description: Under the policy being tested.
        why:
          type: string
          title: Why
        applicant_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Applicant Id
      additionalProperties: false
      type: object
      required:
      - from
      - to
      - why
      - applicant_id
      title: ChangedApplicant
    Check:
      properties:
        tier:
          type: string
          title: Tier
        condition:
          type: string
          title: Condition
        fact:
          type: string
          title: Fact
          description: The first that it names.
        outcome:
          type: string
          enum:
          - met
          - not_met
          - unknown
          title: Outcome
        required:
          type: boolean
          title: Required
          description: It is a knock-out, and is listed under every tier.
          default: false
        values:
          items:
            $ref: '#/components/schemas/ShownValue'
          type: array
          title: Values
          description: Those that decided it.
          default: []
        parts:
          items:
            $ref: '#/components/schemas/CheckedPart'
          type: array
          title: Parts
          description: Of an `at_least`.
          default: []
      additionalProperties: false
      type: object
      required:
      - tier
      - condition
      - fact
      - outcome
      title: Check
    CheckedDocument:
      properties:
        id:
          type: string
          title: Id
        sha256:
          type: string
          title: Sha256
        reading_id:
          type: string
          title: Reading Id
        reading_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Reading Head
          description: The hash of the step that ended that reading.
        name:
          type: string
          title: Name
        kind:
          anyOf:
          - type: string
            enum:
            - pay_slip
            - bank_statement
            - other
          - type: 'null'
          title: Kind
        read_by:
          anyOf:
          - type: string
            enum:
            - code
            - model
            - person
          - type: 'null'
          title: Read By
        used:
          type: boolean
          title: Used
        last_day:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Last Day
        adds_up:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Adds Up
        is_recent:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Is Recent
        bears_name:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Bears Name
      additionalProperties: false
      type: object
      required:
      - id
      - sha256
      - reading_id
      - reading_head
      - name
      - kind
      - read_by
      - used
      title: CheckedDocument
      description: A check is null where there is too little to tell.
    CheckedPart:
      properties:
        condition:
          type: string
          title: Condition
        outcome:
          type: string
          enum:
          - met
          - not_met
          - unknown
          title: Outcome
        values:
          items:
            $ref: '#/components/schemas/ShownValue'
          type: array
          title: Values
      additionalProperties: false
      type: object
      required:
      - condition
      - outcome
      - values
      title: CheckedPart
    Clearing:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          title: Note
        document_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Document Id
          description: One of the application's, which shows it.
      additionalProperties: false
      type: object
      title: Clearing
    CoBorrower:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        age:
          anyOf:
          - type: integer
            maximum: 150.0
            minimum: 0.0
          - type: 'null'
          title: Age
        credit_score:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Credit Score
        annual_income:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Annual Income
        monthly_debt:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Debt
        stable_income_years:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Stable Income Years
        employment_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employment Type
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
      additionalProperties: false
      type: object
      title: CoBorrower
      description: A further borrower. Absent or null means unknown, so give 0 for no income or no debt.
    CoachConversation:
      properties:
        questions:
          items:
            $ref: '#/components/schemas/AskedCoachQuestion'
          type: array
          title: Questions
          description: Oldest first.
      additionalProperties: false
      type: object
      required:
      - questions
      title: CoachConversation
    CoachQuestion:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          anyOf:
          - $ref: '#/components/schemas/Cost'
          - type: 'null'
          description: Null only for an applicant's own token.
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
          description: Plain text that passed compliance. Null until it has completed.
        intent:
          anyOf:
          - type: string
            enum:
            - debt
            - savings_retirement
            - spending
            - advice_seeking
            - off_topic
          - type: 'null'
          title: Intent
        sources:
          anyOf:
          - items:
              $ref: '#/components/schemas/Source'
            type: array
          - type: 'null'
          title: Sources
          description: What the answer rests on. A fixed answer has none.
        topics:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoachTopic'
            type: array
          - type: 'null'
          title: Topics
          description: The nearest articles, when none answered the question.
        rewritten:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Rewritten
          description: Whether compliance rewrote or replaced the coach's draft.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      - answer
      - intent
      - sources
      - topics
      - rewritten
      title: CoachQuestion
    CoachTopic:
      properties:
        id:
          type: string
          title: Id
          description: An article's file name without its ending.
        title:
          type: string
          title: Title
          description: Sent as a question, it gets the article.
      additionalProperties: false
      type: object
      required:
      - id
      - title
      title: CoachTopic
    Comparison:
      properties:
        policy:
          type: string
          title: Policy
        policy_status:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - met
            - not_met
            - insufficient_data
            - no_policy
          type: object
          title: Policy Status
        risk_category:
          additionalProperties:
            type: integer
          propertyNames:
            enum:
            - low
            - medium
            - high
            - unknown
          type: object
          title: Risk Category
        changed:
          type: integer
          title: Changed
        moves:
          items:
            $ref: '#/components/schemas/Move'
          type: array
          title: Moves
          description: The commonest changes of category, by cause.
        applicants:
          items:
            $ref: '#/components/schemas/ChangedApplicant'
          type: array
          title: Applicants
          description: The first 100 that change.
      additionalProperties: false
      type: object
      required:
      - policy
      - policy_status
      - risk_category
      - changed
      - moves
      - applicants
      title: Comparison
    Condition:
      properties:
        id:
          type: string
          title: Id
        text:
          type: string
          title: Text
        cleared_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Cleared By
        cleared_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Cleared At
        note:
          type: string
          title: Note
          description: From whoever cleared it.
          default: ''
        document_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Document Id
          description: The document that cleared it, if any.
      additionalProperties: false
      type: object
      required:
      - id
      - text
      title: Condition
    ConditionCount:
      properties:
        loan_type:
          type: string
          title: Loan Type
        tier:
          type: string
          title: Tier
        condition:
          type: string
          title: Condition
        not_met:
          type: integer
          title: Not Met
        unknown:
          type: integer
          title: Unknown
      additionalProperties: false
      type: object
      required:
      - loan_type
      - tier
      - condition
      - not_met
      - unknown
      title: ConditionCount
    Confirmation:
      properties:
        quote:
          type: string
          title: Quote
          description: The words that show it, exactly as the source has them.
        source:
          type: string
          title: Source
          description: 'Where the quote is: `notes`, or a document''s id.'
          default: notes
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
          description: Null for the notes and for bank files.
        fact:
          type: string
          title: Fact
        value:
          anyOf:
          - type: integer
          - type: number
          title: Value
          description: The least that the words allow.
        range:
          anyOf:
          - $ref: '#/components/schemas/FactRange'
          - type: 'null'
          description: Only where the words give a range, as `over 5 years` does.
        confirmed_by:
          type: string
          title: Confirmed By
        confirmed_at:
          type: string
          format: date-time
          title: Confirmed At
        review_id:
          type: string
          title: Review Id
          description: The review that proposed it.
      additionalProperties: false
      type: object
      required:
      - quote
      - fact
      - value
      - confirmed_by
      - confirmed_at
      - review_id
      title: Confirmation
    Contact:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        address:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          title: Address
        phone:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Phone
      additionalProperties: false
      type: object
      title: Contact
    Cost:
      properties:
        model_calls:
          type: integer
          title: Model Calls
          default: 0
        input_tokens:
          type: integer
          title: Input Tokens
          default: 0
        output_tokens:
          type: integer
          title: Output Tokens
          default: 0
        usd:
          type: string
          title: Usd
          description: The sum of the priced calls, as a decimal string.
          default: '0'
        unpriced_calls:
          type: integer
          title: Unpriced Calls
          description: Calls whose usage or price is unknown. They are not free.
          default: 0
      additionalProperties: false
      type: object
      title: Cost
    CostGroup:
      properties:
        model_calls:
          type: integer
          title: Model Calls
          default: 0
        input_tokens:
          type: integer
          title: Input Tokens
          default: 0
        output_tokens:
          type: integer
          title: Output Tokens
          default: 0
        usd:
          type: string
          title: Usd
          description: The sum of the priced calls, as a decimal string.
          default: '0'
        unpriced_calls:
          type: integer
          title: Unpriced Calls
          description: Calls whose usage or price is unknown. They are not free.
          default: 0
        key:
          type: string
          title: Key
          description: The UTC day, the agent or the model.
      additionalProperties: false
      type: object
      required:
      - key
      title: CostGroup
    CostReport:
      properties:
        model_calls:
          type: integer
          title: Model Calls
          default: 0
        input_tokens:
          type: integer
          title: Input Tokens
          default: 0
        output_tokens:
          type: integer
          title: Output Tokens
          default: 0
        usd:
          type: string
          title: Usd
          description: The sum of the priced calls, as a decimal string.
          default: '0'
        unpriced_calls:
          type: integer
          title: Unpriced Calls
          description: Calls whose usage or price is unknown. They are not free.
          default: 0
        group_by:
          type: string
          enum:
          - day
          - agent
          - model
          title: Group By
        items:
          items:
            $ref: '#/components/schemas/CostGroup'
          type: array
          title: Items
        next_cursor:
          type: 'null'
          title: Next Cursor
          description: Every group is on the one page.
      additionalProperties: false
      type: object
      required:
      - group_by
      - items
      title: CostReport
    CreditReport:
      properties:
        used:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Used
          description: Whether the decision used one. By default it did, if there was a score.
        bureau:
          anyOf:
          - $ref: '#/components/schemas/Contact'
          - type: 'null'
          description: By default, the one in `lender.yaml`.
        score_range:
          anyOf:
          - $ref: '#/components/schemas/ScoreRange'
          - type: 'null'
          description: The scores that the bureau can give.
        score:
          anyOf:
          - type: integer
            maximum: 9999.0
            minimum: 0.0
          - type: 'null'
          title: Score
        score_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Score Date
        key_factors:
          items:
            type: string
            maxLength: 200
          type: array
          title: Key Factors
          description: 'The bureau''s own: up to four, or five if one is the number of inquiries.'
          default: []
      additionalProperties: false
      type: object
      title: CreditReport
    Decision:
      properties:
        outcome:
          type: string
          enum:
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          title: Outcome
        reason_codes:
          items:
            anyOf:
            - type: string
              enum:
              - application_incomplete
              - length_of_employment
              - irregular_employment
              - unable_to_verify_employment
              - unable_to_verify_income
              - insufficient_income
              - excessive_obligations
              - no_credit_file
              - limited_credit_experience
              - delinquent_obligations
              - insufficient_collateral
              - credit_score_below_minimum
              - amount_above_limit
              - inconsistent_information
              - other
            - type: string
              pattern: ^[a-z][a-z0-9_]{0,63}$
              description: One of the policy's own.
          type: array
          maxItems: 15
          title: Reason Codes
          default: []
        note:
          type: string
          maxLength: 4000
          title: Note
          default: ''
        supersedes:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Supersedes
          description: The id of the decision that this one changes.
        terms:
          anyOf:
          - $ref: '#/components/schemas/Terms'
          - type: 'null'
          description: Of an approval or a counteroffer.
        needed:
          anyOf:
          - items:
              type: string
              maxLength: 2000
              minLength: 1
            type: array
            maxItems: 50
          - type: 'null'
          title: Needed
          description: What an incomplete application lacks, in words for the applicant.
        respond_by:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Respond By
          description: The last day for the applicant to give that.
        id:
          type: string
          title: Id
        decided_by:
          type: string
          title: Decided By
        decided_at:
          type: string
          format: date-time
          title: Decided At
        state:
          type: string
          enum:
          - final
          - awaiting_second_approval
          - refused
          - lapsed
          title: State
          description: Only a `final` decision takes effect. One that awaited a second approval is `refused` if
            that person disagreed, and `lapsed` if the case moved on first.
          default: final
        conditions:
          items:
            $ref: '#/components/schemas/Condition'
          type: array
          title: Conditions
          default: []
        against_advice:
          type: boolean
          title: Against Advice
          default: false
        reasons_not_found:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Reasons Not Found
          description: The reason codes that the review didn't find. Null if that was not recorded.
        newer_policy_version:
          anyOf:
          - type: integer
          - type: 'null'
          title: Newer Policy Version
          description: The version in force when it was made, if that was not the review's.
        second_approval_because:
          items:
            type: string
          type: array
          title: Second Approval Because
          description: The policy's rules that asked for one.
          default: []
        second_approval:
          anyOf:
          - $ref: '#/components/schemas/SecondApproval'
          - type: 'null'
        notice_sent_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Notice Sent At
        unanswered_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Unanswered At
          description: When the file was closed because the applicant didn't take up the notice.
      additionalProperties: false
      type: object
      required:
      - outcome
      - id
      - decided_by
      - decided_at
      title: Decision
    DecisionEvent:
      properties:
        id:
          type: string
          title: Id
          description: The same each time that the event is read or delivered.
        type:
          type: string
          enum:
          - decision.recorded
          - decision.awaiting_approval
          - decision.refused
          - decision.condition_cleared
          - decision.notice_sent
          - decision.unanswered
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened.
        data:
          $ref: '#/components/schemas/DecisionEventData'
      additionalProperties: false
      type: object
      required:
      - id
      - type
      - timestamp
      - data
      title: DecisionEvent
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
    DecisionEventData:
      properties:
        applicant_id:
          type: string
          title: Applicant Id
        applicant_status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Applicant Status
          description: Just after the event.
        applicant_stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Applicant Stage
        sequence:
          type: integer
          title: Sequence
          description: Of one applicant's events, the later has the higher. It has gaps.
        review_id:
          type: string
          title: Review Id
        decision_id:
          type: string
          title: Decision Id
        outcome:
          type: string
          enum:
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          title: Outcome
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - applicant_status
      - applicant_stage
      - sequence
      - review_id
      - decision_id
      - outcome
      title: DecisionEventData
    Delivery:
      properties:
        id:
          type: string
          title: Id
        webhook_id:
          type: string
          title: Webhook Id
        event_id:
          type: string
          title: Event Id
          description: Sent as the `webhook-id` header.
        event_type:
          anyOf:
          - type: string
            enum:
            - review.completed
            - review.failed
            - review.cancelled
            - decision.recorded
            - decision.awaiting_approval
            - decision.refused
            - decision.condition_cleared
            - decision.notice_sent
            - decision.unanswered
            - applicant.edited
            - applicant.reopened
            - applicant.withdrawn
            - applicant.removed
            - applicant.stored_again
            - applicant.erased
            - document.added
            - policy.published
          - type: string
            const: webhook.test
          title: Event Type
        applicant_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Applicant Id
        status:
          type: string
          enum:
          - pending
          - delivered
          - failed
          title: Status
          description: '`failed` once no attempt is left.'
        attempts:
          type: integer
          title: Attempts
        created_at:
          type: string
          format: date-time
          title: Created At
        last_attempt_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Attempt At
        next_attempt_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Next Attempt At
        response_status:
          anyOf:
          - type: integer
          - type: 'null'
          title: Response Status
          description: Of the last attempt, if the receiver answered.
        cause:
          anyOf:
          - type: string
            enum:
            - bad_status
            - redirected
            - timeout
            - name_not_found
            - connection_failed
            - tls_failed
            - proxy_failed
            - host_not_allowed
          - type: 'null'
          title: Cause
          description: Why the last attempt failed.
        detail:
          anyOf:
          - type: string
          - type: 'null'
          title: Detail
          description: The cause, in words.
      additionalProperties: false
      type: object
      required:
      - id
      - webhook_id
      - event_id
      - event_type
      - applicant_id
      - status
      - attempts
      - created_at
      - last_attempt_at
      - next_attempt_at
      - response_status
      - cause
      - detail
      title: Delivery
    Detail:
      properties:
        field:
          type: string
          title: Field
        label:
          type: string
          title: Label
        text:
          anyOf:
          - type: string
          - type: 'null'
          title: Text
          description: Null while it is missing.
        editable:
          type: boolean
          title: Editable
          description: Whether PATCH takes its `field`.
          default: false
        hint:
          anyOf:
          - type: string
          - type: 'null'
          title: Hint
      additionalProperties: false
      type: object
      required:
      - field
      - label
      - text
      title: Detail
    DiffLine:
      properties:
        change:
          type: string
          enum:
          - added
          - removed
          - same
          title: Change
        old_line:
          anyOf:
          - type: integer
          - type: 'null'
          title: Old Line
        new_line:
          anyOf:
          - type: integer
          - type: 'null'
          title: New Line
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - change
      - old_line
      - new_line
      - text
      title: DiffLine
    Document:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          anyOf:
          - $ref: '#/components/schemas/Cost'
          - type: 'null'
          description: Null only for an applicant's own token.
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        applicant_id:
          type: string
          title: Applicant Id
        reading_id:
          type: string
          title: Reading Id
          description: The newest job on it. `cost` is that of them all.
        name:
          type: string
          title: Name
        size:
          type: integer
          title: Size
          description: In bytes.
        media_type:
          type: string
          title: Media Type
          description: As its content shows.
        sha256:
          type: string
          title: Sha256
        added_by:
          type: string
          title: Added By
        kind:
          anyOf:
          - type: string
            enum:
            - pay_slip
            - bank_statement
            - other
          - type: 'null'
          title: Kind
          description: Null until it is known.
        pages:
          type: integer
          title: Pages
          description: 0 for a file that has none, such as a bank file.
        read_by:
          anyOf:
          - type: string
            enum:
            - code
            - model
            - person
          - type: 'null'
          title: Read By
        entered_by:
          anyOf:
          - type: string
          - type: 'null'
          title: Entered By
        needs_figures:
          anyOf:
          - type: string
          - type: 'null'
          title: Needs Figures
          description: Why a person has to enter them, if so.
        figures:
          additionalProperties:
            $ref: '#/components/schemas/ShownFigure'
          type: object
          title: Figures
          description: Of several pay slips in one file, the newest's.
        statement:
          anyOf:
          - $ref: '#/components/schemas/StatementSummary'
          - type: 'null'
          description: The first of `accounts`.
        accounts:
          items:
            $ref: '#/components/schemas/StatementSummary'
          type: array
          title: Accounts
        adds_up:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Adds Up
          description: Null if it gives too little to tell.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
        set_aside:
          anyOf:
          - $ref: '#/components/schemas/SetAside'
          - type: 'null'
          description: Reviews don't use such a document.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      - applicant_id
      - reading_id
      - name
      - size
      - media_type
      - sha256
      - added_by
      - kind
      - pages
      - read_by
      - entered_by
      - needs_figures
      - figures
      - statement
      - accounts
      - adds_up
      - warnings
      - set_aside
      title: Document
      description: It has `failed` if the file can't be read, and `error` then says why. The file is kept all the
        same.
    DocumentEvent:
      properties:
        id:
          type: string
          title: Id
          description: The same each time that the event is read or delivered.
        type:
          type: string
          const: document.added
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened.
        data:
          $ref: '#/components/schemas/DocumentEventData'
      additionalProperties: false
      type: object
      required:
      - id
      - type
      - timestamp
      - data
      title: DocumentEvent
      description: A stored applicant has a new document, which may not have been read yet.
    DocumentEventData:
      properties:
        applicant_id:
          type: string
          title: Applicant Id
        applicant_status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Applicant Status
          description: Just after the event.
        applicant_stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Applicant Stage
        sequence:
          type: integer
          title: Sequence
          description: Of one applicant's events, the later has the higher. It has gaps.
        document_id:
          type: string
          title: Document Id
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - applicant_status
      - applicant_stage
      - sequence
      - document_id
      title: DocumentEventData
    EarlierImport:
      properties:
        import_id:
          type: string
          title: Import Id
        name:
          type: string
          title: Name
        rows_not_in_file:
          type: integer
          title: Rows Not In File
        first_rows:
          items:
            type: integer
          type: array
          title: First Rows
          description: Their numbers in its file, unless this file is very long.
        can_be_replaced:
          type: boolean
          title: Can Be Replaced
          description: False while this file has more rejected rows than it had.
      additionalProperties: false
      type: object
      required:
      - import_id
      - name
      - rows_not_in_file
      - first_rows
      - can_be_replaced
      title: EarlierImport
    EnteredFigures:
      properties:
        kind:
          type: string
          enum:
          - pay_slip
          - bank_statement
          - other
          title: Kind
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
          description: The person's, as it is printed.
        currency:
          anyOf:
          - type: string
            pattern: ^[A-Z]{3}$
          - type: 'null'
          title: Currency
        period_start:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Period Start
        period_end:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Period End
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
        pay_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Pay Date
        frequency:
          anyOf:
          - type: string
            enum:
            - weekly
            - every_two_weeks
            - twice_a_month
            - monthly
          - type: 'null'
          title: Frequency
        gross_pay:
          anyOf:
          - type: number
          - type: 'null'
          title: Gross Pay
        total_deductions:
          anyOf:
          - type: number
          - type: 'null'
          title: Total Deductions
        net_pay:
          anyOf:
          - type: number
          - type: 'null'
          title: Net Pay
        year_to_date_gross:
          anyOf:
          - type: number
          - type: 'null'
          title: Year To Date Gross
        opening_balance:
          anyOf:
          - type: number
          - type: 'null'
          title: Opening Balance
        closing_balance:
          anyOf:
          - type: number
          - type: 'null'
          title: Closing Balance
        money_in:
          anyOf:
          - type: number
          - type: 'null'
          title: Money In
          description: In all.
        money_out:
          anyOf:
          - type: number
          - type: 'null'
          title: Money Out
          description: In all.
        regular_pay:
          anyOf:
          - type: number
          - type: 'null'
          title: Regular Pay
          description: Paid into the account in a month.
        loan_payments:
          anyOf:
          - type: number
          - type: 'null'
          title: Loan Payments
          description: Paid to lenders in a month.
        returned_payments:
          anyOf:
          - type: integer
            maximum: 1000.0
            minimum: 0.0
          - type: 'null'
          title: Returned Payments
          description: How many.
        largest_deposit:
          anyOf:
          - type: number
          - type: 'null'
          title: Largest Deposit
          description: Apart from pay.
      additionalProperties: false
      type: object
      required:
      - kind
      title: EnteredFigures
      description: A slip needs `pay_date`, `frequency` and `gross_pay`; a statement, its last day and balance.
      examples:
      - frequency: monthly
        gross_pay: 100000
        kind: pay_slip
        pay_date: '2026-11-30'
    Entry:
      properties:
        day:
          type: string
          format: date
          title: Day
        amount:
          type: number
          title: Amount
          description: Its size, above zero for money in and out alike.
        source:
          type: string
          title: Source
          description: The id of the document that shows it.
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
          description: Null in a bank file, or if the line wasn't found.
        quote:
          type: string
          title: Quote
          description: Its line in the statement.
      additionalProperties: false
      type: object
      required:
      - day
      - amount
      - source
      - page
      - quote
      title: Entry
    EventPage:
      properties:
        items:
          items:
            oneOf:
            - $ref: '#/components/schemas/ReviewEvent'
            - $ref: '#/components/schemas/DecisionEvent'
            - $ref: '#/components/schemas/ApplicantEvent'
            - $ref: '#/components/schemas/DocumentEvent'
            - $ref: '#/components/schemas/PolicyEvent'
            discriminator:
              propertyName: type
              mapping:
                applicant.edited: '#/components/schemas/ApplicantEvent'
                applicant.erased: '#/components/schemas/ApplicantEvent'
                applicant.removed: '#/components/schemas/ApplicantEvent'
                applicant.reopened: '#/components/schemas/ApplicantEvent'
                applicant.stored_again: '#/components/schemas/ApplicantEvent'
                applicant.withdrawn: '#/components/schemas/ApplicantEvent'
                decision.awaiting_approval: '#/components/schemas/DecisionEvent'
                decision.condition_cleared: '#/components/schemas/DecisionEvent'
                decision.notice_sent: '#/components/schemas/DecisionEvent'
                decision.recorded: '#/components/schemas/DecisionEvent'
                decision.refused: '#/components/schemas/DecisionEvent'
                decision.unanswered: '#/components/schemas/DecisionEvent'
                document.added: '#/components/schemas/DocumentEvent'
                policy.published: '#/components/schemas/PolicyEvent'
                review.cancelled: '#/components/schemas/ReviewEvent'
                review.completed: '#/components/schemas/ReviewEvent'
                review.failed: '#/components/schemas/ReviewEvent'
          type: array
          title: Items
        next_cursor:
          type: string
          title: Next Cursor
          description: Never null. Keep it, and ask with it again later.
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      - next_cursor
      title: EventPage
    Exchange:
      properties:
        by:
          type: string
          enum:
          - applicant
          - staff
          title: By
          description: Whether it came with the link's token, or with a key.
        by_name:
          anyOf:
          - type: string
          - type: 'null'
          title: By Name
          description: The key's name. Null for the applicant's token.
        id:
          type: string
          title: Id
          description: The message's.
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        text:
          type: string
          title: Text
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
      additionalProperties: false
      type: object
      required:
      - by
      - by_name
      - id
      - status
      - text
      - answer
      title: Exchange
    Explanation:
      properties:
        question:
          type: string
          title: Question
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
          description: In the applicant's own words. Null if they gave none.
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why it was asked.
        asked_by:
          type: string
          title: Asked By
        answered_at:
          type: string
          format: date-time
          title: Answered At
        intake_id:
          type: string
          title: Intake Id
      additionalProperties: false
      type: object
      required:
      - question
      - answer
      - reason
      - asked_by
      - answered_at
      - intake_id
      title: Explanation
    FactRange:
      properties:
        low:
          anyOf:
          - type: integer
          - type: number
          title: Low
        high:
          anyOf:
          - type: integer
          - type: number
          - type: 'null'
          title: High
        low_exclusive:
          type: boolean
          title: Low Exclusive
          default: false
        high_exclusive:
          type: boolean
          title: High Exclusive
          default: false
        source:
          type: string
          enum:
          - record
          - derived
          - notes
          - document
          - confirmed
          title: Source
        quote:
          anyOf:
          - type: string
          - type: 'null'
          title: Quote
      additionalProperties: false
      type: object
      required:
      - low
      - high
      - source
      title: FactRange
    FieldChange:
      properties:
        field:
          type: string
          title: Field
        changed:
          type: integer
          title: Changed
          default: 0
        cleared:
          type: integer
          title: Cleared
          default: 0
        added:
          type: integer
          title: Added
          default: 0
      additionalProperties: false
      type: object
      required:
      - field
      title: FieldChange
      description: On how many of the updated applicants.
    Finding:
      properties:
        quote:
          type: string
          title: Quote
          description: The words that show it, exactly as the source has them.
        source:
          type: string
          title: Source
          description: 'Where the quote is: `notes`, or a document''s id.'
          default: notes
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
          description: Null for the notes and for bank files.
        kind:
          type: string
          enum:
          - arrears
          - legal_or_tax
          - undisclosed_debt
          - borrowed_funds
          - income_at_risk
          - inconsistent_information
          - other_concern
          - strength
          title: Kind
        text:
          type: string
          title: Text
          description: In a model's words for the notes, and in code's for a document.
      additionalProperties: false
      type: object
      required:
      - quote
      - kind
      - text
      title: Finding
    Flag:
      properties:
        code:
          anyOf:
          - type: string
            enum:
            - application_incomplete
            - length_of_employment
            - irregular_employment
            - unable_to_verify_employment
            - unable_to_verify_income
            - insufficient_income
            - excessive_obligations
            - no_credit_file
            - limited_credit_experience
            - delinquent_obligations
            - insufficient_collateral
            - credit_score_below_minimum
            - amount_above_limit
            - inconsistent_information
            - other
          - type: string
            const: model_concern
          title: Code
        text:
          type: string
          title: Text
        fields:
          items:
            type: string
          type: array
          title: Fields
        source:
          type: string
          enum:
          - rules
          - model
          title: Source
      additionalProperties: false
      type: object
      required:
      - code
      - text
      - fields
      - source
      title: Flag
    HistoryEntry:
      properties:
        kind:
          anyOf:
          - type: string
            enum:
            - stored
            - carried_over
            - edited
            - review_started
            - review_completed
            - review_stopped
            - decided
            - reopened
            - withdrawn
            - removed
            - stored_again
            - document_added
            - figures_entered
            - document_set_aside
            - document_brought_back
            - document_read_again
            - assigned
            - released
            - hold_placed
            - hold_lifted
            - erased
          - type: string
            enum:
            - second_approval
            - condition_cleared
            - notice_details
            - notice_sent
            - unanswered
          title: Kind
        by:
          type: string
          title: By
        at:
          type: string
          format: date-time
          title: At
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: The note that the person gave, if any.
        review_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Review Id
        details:
          additionalProperties: true
          type: object
          title: Details
          description: They depend on the kind, and are empty once they have been erased.
        hash:
          anyOf:
          - type: string
          - type: 'null'
          title: Hash
          description: Null for what happened before a history was kept.
      additionalProperties: false
      type: object
      required:
      - kind
      - by
      - at
      - reason
      - review_id
      - details
      - hash
      title: HistoryEntry
    ImportReport:
      properties:
        imported:
          type: integer
          title: Imported
          description: 'The good rows: `created`, `updated` and `unchanged` together.'
        created:
          type: integer
          title: Created
        updated:
          type: integer
          title: Updated
        unchanged:
          type: integer
          title: Unchanged
        rejected_count:
          type: integer
          title: Rejected Count
        rejected:
          items:
            $ref: '#/components/schemas/RejectedRow'
          type: array
          title: Rejected
          description: The first 1,000.
        reviews_queued:
          type: integer
          title: Reviews Queued
        reviews_not_queued:
          type: integer
          title: Reviews Not Queued
          description: The queue had no room for them. Import again later.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
        columns:
          additionalProperties:
            type: string
          type: object
          title: Columns
          description: Each header that was read, and its field.
        conversions:
          additionalProperties:
            type: string
          type: object
          title: Conversions
          description: What was done to a column's numbers.
        unused_columns:
          items:
            type: string
          type: array
          title: Unused Columns
          description: Nothing from them is stored.
        dry_run:
          type: boolean
          title: Dry Run
        preview:
          items:
            additionalProperties: true
            type: object
          type: array
          title: Preview
          description: With `dry_run`, the first applicants as they would be stored.
        import_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Import Id
          description: Null with `dry_run`.
        changes:
          items:
            $ref: '#/components/schemas/FieldChange'
          type: array
          title: Changes
          description: What the updates do to each field.
          default: []
        preview_changes:
          items:
            $ref: '#/components/schemas/ValueChange'
          type: array
          title: Preview Changes
          description: With `dry_run`, each field's first changes.
          default: []
        earlier_import:
          anyOf:
          - $ref: '#/components/schemas/EarlierImport'
          - type: 'null'
          description: 'For a file without ids: an import of which it may be a corrected copy.'
        replaced:
          anyOf:
          - $ref: '#/components/schemas/Undone'
          - type: 'null'
          description: With `replaces`, what undoing that import did.
      additionalProperties: false
      type: object
      required:
      - imported
      - created
      - updated
      - unchanged
      - rejected_count
      - rejected
      - reviews_queued
      - reviews_not_queued
      - warnings
      - columns
      - conversions
      - unused_columns
      - dry_run
      - preview
      title: ImportReport
      description: With `dry_run`, the counts say what would happen.
    Intake:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - open
          - submitted
          title: Status
        replaced:
          type: boolean
          title: Replaced
          description: A newer intake for the applicant has taken its place.
        version:
          type: string
          title: Version
          description: It changes when a detail does. The `ETag` holds it too.
        applicant_id:
          type: string
          title: Applicant Id
        review_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Review Id
          description: Null until it is submitted, and always for the applicant's token.
        fields:
          properties:
            co_borrowers:
              items:
                type: object
              type: array
            attributes:
              type: object
          additionalProperties:
            anyOf:
            - type: integer
            - type: number
            - type: string
          type: object
          title: Fields
          description: The applicant's fields so far, as in a PUT body.
        missing:
          items:
            type: string
          type: array
          title: Missing
          description: The fields still to be asked for. One that the person doesn't know is not among them.
        progress:
          type: number
          maximum: 1.0
          minimum: 0.0
          title: Progress
        details:
          items:
            $ref: '#/components/schemas/Detail'
          type: array
          title: Details
          description: The fields and what follows from them, worded for the person.
        greeting:
          type: string
          title: Greeting
          description: What the chat says first. It ends with the first question.
        question:
          type: string
          title: Question
          description: What it is asking now.
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why the applicant was reopened. Null for their token.
        transcript:
          items:
            $ref: '#/components/schemas/Exchange'
          type: array
          title: Transcript
          description: Oldest first. At most 60.
        changes:
          items:
            $ref: '#/components/schemas/loandesk__domain__conversations__intakes__Change'
          type: array
          title: Changes
          description: Oldest first. At most 200.
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          type: string
          format: date-time
          title: Expires At
          description: Of the link. Keys can go on after it.
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - replaced
      - version
      - applicant_id
      - review_id
      - fields
      - missing
      - progress
      - details
      - greeting
      - question
      - reason
      - transcript
      - changes
      - created_at
      - expires_at
      - revoked_at
      title: Intake
    IntakeEdit:
      properties:
        fields:
          additionalProperties: true
          type: object
          maxProperties: 60
          title: Fields
          description: As in a PUT body, or as a person would type them. Null means “I don't know”.
      additionalProperties: false
      type: object
      required:
      - fields
      title: IntakeEdit
      examples:
      - fields:
          annual_income: 660000
          term_months: 25 years
    IntakeMessage:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          anyOf:
          - $ref: '#/components/schemas/Cost'
          - type: 'null'
          description: Null only for an applicant's own token.
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
          description: The chat's reply. Null until the job has completed.
        fields:
          anyOf:
          - properties:
              co_borrowers:
                items:
                  type: object
                type: array
              attributes:
                type: object
            additionalProperties:
              anyOf:
              - type: integer
              - type: number
              - type: string
            type: object
          - type: 'null'
          title: Fields
          description: The applicant's fields so far, as in a PUT body.
        missing:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Missing
          description: The fields still to be asked for. One that the person doesn't know is not among them.
        progress:
          anyOf:
          - type: number
            maximum: 1.0
            minimum: 0.0
          - type: 'null'
          title: Progress
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      title: IntakeMessage
    IssuedKey:
      properties:
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        role:
          type: string
          enum:
          - client
          - underwriter
          - auditor
          - monitor
          - admin
          title: Role
        created_at:
          type: string
          format: date-time
          title: Created At
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        last_used_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Used At
          description: It may be up to two minutes behind.
        key:
          type: string
          title: Key
          description: Only its hash is stored, so it can't be shown again.
      additionalProperties: false
      type: object
      required:
      - id
      - name
      - role
      - created_at
      - revoked_at
      - expires_at
      - last_used_at
      - key
      title: IssuedKey
    JobCost:
      properties:
        model_calls:
          type: integer
          title: Model Calls
          default: 0
        input_tokens:
          type: integer
          title: Input Tokens
          default: 0
        output_tokens:
          type: integer
          title: Output Tokens
          default: 0
        usd:
          type: string
          title: Usd
          description: The sum of the priced calls, as a decimal string.
          default: '0'
        unpriced_calls:
          type: integer
          title: Unpriced Calls
          description: Calls whose usage or price is unknown. They are not free.
          default: 0
        by_agent:
          additionalProperties:
            $ref: '#/components/schemas/Cost'
          type: object
          title: By Agent
      additionalProperties: false
      type: object
      required:
      - by_agent
      title: JobCost
    JobError:
      properties:
        code:
          type: string
          title: Code
        detail:
          type: string
          title: Detail
      additionalProperties: false
      type: object
      required:
      - code
      - detail
      title: JobError
    Key:
      properties:
        id:
          type: string
          title: Id
        name:
          type: string
          title: Name
        role:
          type: string
          enum:
          - client
          - underwriter
          - auditor
          - monitor
          - admin
          title: Role
        created_at:
          type: string
          format: date-time
          title: Created At
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
        last_used_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Last Used At
          description: It may be up to two minutes behind.
      additionalProperties: false
      type: object
      required:
      - id
      - name
      - role
      - created_at
      - revoked_at
      - expires_at
      - last_used_at
      title: Key
    ListedDecision:
      properties:
        outcome:
          type: string
          enum:
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          title: Outcome
        reason_codes:
          items:
            anyOf:
            - type: string
              enum:
              - application_incomplete
              - length_of_employment
              - irregular_employment
              - unable_to_verify_employment
              - unable_to_verify_income
              - insufficient_income
              - excessive_obligations
              - no_credit_file
              - limited_credit_experience
              - delinquent_obligations
              - insufficient_collateral
              - credit_score_below_minimum
              - amount_above_limit
              - inconsistent_information
              - other
            - type: string
              pattern: ^[a-z][a-z0-9_]{0,63}$
              description: One of the policy's own.
          type: array
          maxItems: 15
          title: Reason Codes
          default: []
        note:
          type: string
          maxLength: 4000
          title: Note
          default: ''
        supersedes:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Supersedes
          description: The id of the decision that this one changes.
        terms:
          anyOf:
          - $ref: '#/components/schemas/Terms'
          - type: 'null'
          description: Of an approval or a counteroffer.
        needed:
          anyOf:
          - items:
              type: string
              maxLength: 2000
              minLength: 1
            type: array
            maxItems: 50
          - type: 'null'
          title: Needed
          description: What an incomplete application lacks, in words for the applicant.
        respond_by:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Respond By
          description: The last day for the applicant to give that.
        id:
          type: string
          title: Id
        decided_by:
          type: string
          title: Decided By
        decided_at:
          type: string
          format: date-time
          title: Decided At
        state:
          type: string
          enum:
          - final
          - awaiting_second_approval
          - refused
          - lapsed
          title: State
          description: Only a `final` decision takes effect. One that awaited a second approval is `refused` if
            that person disagreed, and `lapsed` if the case moved on first.
          default: final
        conditions:
          items:
            $ref: '#/components/schemas/Condition'
          type: array
          title: Conditions
          default: []
        against_advice:
          type: boolean
          title: Against Advice
          default: false
        reasons_not_found:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
          title: Reasons Not Found
          description: The reason codes that the review didn't find. Null if that was not recorded.
        newer_policy_version:
          anyOf:
          - type: integer
          - type: 'null'
          title: Newer Policy Version
          description: The version in force when it was made, if that was not the review's.
        second_approval_because:
          items:
            type: string
          type: array
          title: Second Approval Because
          description: The policy's rules that asked for one.
          default: []
        second_approval:
          anyOf:
          - $ref: '#/components/schemas/SecondApproval'
          - type: 'null'
        notice_sent_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Notice Sent At
        unanswered_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Unanswered At
          description: When the file was closed because the applicant didn't take up the notice.
        review_id:
          type: string
          title: Review Id
        applicant_id:
          type: string
          title: Applicant Id
        branch:
          anyOf:
          - type: string
          - type: 'null'
          title: Branch
          description: As it was reviewed.
        in_force:
          type: boolean
          title: In Force
          description: False once it has been changed, or the application reopened or withdrawn.
        applicant_status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Applicant Status
          description: As it is now.
      additionalProperties: false
      type: object
      required:
      - outcome
      - id
      - decided_by
      - decided_at
      - review_id
      - applicant_id
      - branch
      - in_force
      - applicant_status
      title: ListedDecision
    Liveness:
      properties:
        status:
          type: string
          const: ok
          title: Status
          default: ok
      additionalProperties: false
      type: object
      title: Liveness
    ModelCall:
      properties:
        number:
          type: integer
          title: Number
        model:
          type: string
          title: Model
        outcome:
          type: string
          title: Outcome
          description: '`ok`, or how it failed. `lost` means that a worker died before the reply.'
        input_tokens:
          anyOf:
          - type: integer
          - type: 'null'
          title: Input Tokens
        output_tokens:
          anyOf:
          - type: integer
          - type: 'null'
          title: Output Tokens
        cached_tokens:
          anyOf:
          - type: integer
          - type: 'null'
          title: Cached Tokens
        usd:
          anyOf:
          - type: string
          - type: 'null'
          title: Usd
          description: Null when the usage or the price is unknown.
        rates:
          anyOf:
          - additionalProperties:
              type: string
            type: object
          - type: 'null'
          title: Rates
          description: Dollars a million tokens.
        prompt_hash:
          type: string
          title: Prompt Hash
        started_at:
          type: string
          format: date-time
          title: Started At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        raw_reply:
          anyOf:
          - type: string
          - type: 'null'
          title: Raw Reply
          description: Null for the client role.
        tool_requests:
          items:
            additionalProperties: true
            type: object
          type: array
          title: Tool Requests
      additionalProperties: false
      type: object
      required:
      - number
      - model
      - outcome
      - input_tokens
      - output_tokens
      - cached_tokens
      - usd
      - rates
      - prompt_hash
      - started_at
      - finished_at
      - raw_reply
      - tool_requests
      title: ModelCall
    Move:
      properties:
        from:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: From
          description: Under the policy compared against.
        to:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: To
          description: Under the policy being tested.
        why:
          type: string
          title: Why
        count:
          type: integer
          title: Count
      additionalProperties: false
      type: object
      required:
      - from
      - to
      - why
      - count
      title: Move
    NewBacktest:
      properties:
        policy:
          anyOf:
          - type: integer
            minimum: 1.0
          - type: string
          title: Policy
          description: A version number, `active`, or a draft's YAML.
          default: active
        against:
          anyOf:
          - type: integer
            minimum: 1.0
          - type: string
          - type: 'null'
          title: Against
          description: 'Likewise: the policy to compare with.'
        status:
          anyOf:
          - type: string
            enum:
            - intake
            - reviewing
            - approved
            - denied
            - flagged
            - counteroffered
            - incomplete
            - withdrawn
            - removed
            - erased
          - type: 'null'
          title: Status
          description: Only the applicants in this status.
        outcome:
          anyOf:
          - type: string
            pattern: ^(status|attributes\.[A-Za-z][A-Za-z0-9_]{0,63})$
          - type: 'null'
          title: Outcome
          description: 'What to count within each category: the applicant''s `status`, or `attributes.NAME`.'
      additionalProperties: false
      type: object
      title: NewBacktest
      examples:
      - against: active
        outcome: status
        policy: "format: 1\nname: Personal loans\nloan_types:\n  personal:\n    tiers:\n      - name: standard\n\
          \        risk_category: medium\n        conditions:\n          - credit_score >= 660\n"
    NewCondition:
      properties:
        id:
          anyOf:
          - type: string
            pattern: ^[\w.:-]{1,80}$
          - type: 'null'
          title: Id
        text:
          type: string
          maxLength: 2000
          minLength: 1
          title: Text
      additionalProperties: false
      type: object
      required:
      - text
      title: NewCondition
      description: A result's stipulation can be sent as it is.
    NewConfirmation:
      properties:
        facts:
          items:
            type: string
            maxLength: 64
          type: array
          maxItems: 20
          minItems: 1
          title: Facts
          description: Names from the review's `proposed_facts`.
      additionalProperties: false
      type: object
      required:
      - facts
      title: NewConfirmation
      examples:
      - facts:
        - stable_income_years
    NewDecision:
      properties:
        outcome:
          type: string
          enum:
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          title: Outcome
        reason_codes:
          items:
            anyOf:
            - type: string
              enum:
              - application_incomplete
              - length_of_employment
              - irregular_employment
              - unable_to_verify_employment
              - unable_to_verify_income
              - insufficient_income
              - excessive_obligations
              - no_credit_file
              - limited_credit_experience
              - delinquent_obligations
              - insufficient_collateral
              - credit_score_below_minimum
              - amount_above_limit
              - inconsistent_information
              - other
            - type: string
              pattern: ^[a-z][a-z0-9_]{0,63}$
              description: One of the policy's own.
          type: array
          maxItems: 15
          title: Reason Codes
          default: []
        note:
          type: string
          maxLength: 4000
          title: Note
          default: ''
        supersedes:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Supersedes
          description: The id of the decision that this one changes.
        terms:
          anyOf:
          - $ref: '#/components/schemas/Terms'
          - type: 'null'
          description: Of an approval or a counteroffer.
        needed:
          anyOf:
          - items:
              type: string
              maxLength: 2000
              minLength: 1
            type: array
            maxItems: 50
          - type: 'null'
          title: Needed
          description: What an incomplete application lacks, in words for the applicant.
        respond_by:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Respond By
          description: The last day for the applicant to give that.
        conditions:
          anyOf:
          - items:
              anyOf:
              - type: string
                maxLength: 2000
                minLength: 1
              - $ref: '#/components/schemas/NewCondition'
            type: array
            maxItems: 50
          - type: 'null'
          title: Conditions
          description: What must be met before the loan is made.
      additionalProperties: false
      type: object
      required:
      - outcome
      title: NewDecision
      examples:
      - outcome: denied
        reason_codes:
        - credit_score_below_minimum
    NewIntake:
      properties:
        applicant_id:
          anyOf:
          - type: string
            pattern: ^[A-Za-z0-9._:-]{1,64}$
          - type: 'null'
          title: Applicant Id
          description: The id to store the application under; by default a new one. A stored applicant must be in
            `intake`, and the chat starts from their record.
        keep_answers:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Keep Answers
          description: A new link ends the last one, and takes over its answers unless this is false.
      additionalProperties: false
      type: object
      title: NewIntake
      examples:
      - applicant_id: A104
    NewKey:
      properties:
        name:
          type: string
          maxLength: 100
          minLength: 1
          title: Name
          description: Recorded with each edit and decision.
        role:
          type: string
          enum:
          - client
          - underwriter
          - auditor
          - monitor
          - admin
          title: Role
        expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Expires At
          description: When it stops working. By default, never.
      additionalProperties: false
      type: object
      required:
      - name
      - role
      title: NewKey
      examples:
      - name: origination
        role: client
    NewMessage:
      properties:
        text:
          type: string
          maxLength: 4000
          minLength: 1
          title: Text
          description: The person's own words. Not blank.
      additionalProperties: false
      type: object
      required:
      - text
      title: NewMessage
      examples:
      - text: How is a monthly payment worked out?
    NewPolicy:
      additionalProperties: false
      examples:
      - text: "format: 1\nname: Personal loans\nloan_types:\n  personal:\n    tiers:\n      - name: standard\n \
          \       risk_category: medium\n        conditions:\n          - credit_score >= 660\n"
      properties:
        text:
          description: The policy's YAML.
          title: Text
          type: string
      required:
      - text
      title: NewPolicy
      type: object
    NewReview:
      properties:
        applicant_id:
          type: string
          pattern: ^[A-Za-z0-9._:-]{1,64}$
          title: Applicant Id
        applicant:
          anyOf:
          - $ref: '#/components/schemas/Applicant'
          - type: 'null'
          description: A record to store in the same transaction.
        reference:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Reference
          description: The caller's own id.
        panel:
          type: boolean
          title: Panel
          default: true
        priority:
          type: string
          enum:
          - live
          - batch
          title: Priority
          description: While the model is down, a `batch` review waits and a `live` one falls back to rules.
          default: live
        policy_version:
          anyOf:
          - type: integer
            maximum: 2147483647.0
            minimum: 1.0
          - type: 'null'
          title: Policy Version
          description: Keeps an amended application on its first policy. By default, the active one.
      additionalProperties: false
      type: object
      required:
      - applicant_id
      title: NewReview
      examples:
      - applicant_id: A101
      - applicant:
          annual_income: 1200000
          credit_score: 780
          debt_to_income_ratio: 25
          loan_type: Home Loan
          notes: With the same employer for 5 years.
          requested_amount: 4500000
        applicant_id: A104
        reference: LOS-7
    NewSecondApproval:
      properties:
        agree:
          type: boolean
          title: Agree
        note:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          title: Note
          description: Say why, if you don't agree.
      additionalProperties: false
      type: object
      required:
      - agree
      title: NewSecondApproval
      examples:
      - agree: true
        note: ''
    NewSending:
      properties:
        sent_at:
          anyOf:
          - type: string
            format: date-time
          - type: string
            format: date
          - type: 'null'
          title: Sent At
          description: By default, now. Days are in UTC.
        method:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Method
          description: How it went, such as `post` or `email`.
        decision_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Decision Id
          description: If it is no longer in force, the answer is 409.
      additionalProperties: false
      type: object
      title: NewSending
      examples:
      - method: post
    NewWebhook:
      properties:
        url:
          type: string
          maxLength: 2000
          title: Url
          description: Its host must be in LOANDESK_WEBHOOK_HOSTS.
        types:
          anyOf:
          - items:
              type: string
              enum:
              - review.completed
              - review.failed
              - review.cancelled
              - decision.recorded
              - decision.awaiting_approval
              - decision.refused
              - decision.condition_cleared
              - decision.notice_sent
              - decision.unanswered
              - applicant.edited
              - applicant.reopened
              - applicant.withdrawn
              - applicant.removed
              - applicant.stored_again
              - applicant.erased
              - document.added
              - policy.published
            type: array
            maxItems: 100
            minItems: 1
          - type: 'null'
          title: Types
          description: Left out, it gets every type, and any added later.
      additionalProperties: false
      type: object
      required:
      - url
      title: NewWebhook
      examples:
      - types:
        - decision.recorded
        url: https://los.example.com/hook
    Notice:
      properties:
        review_id:
          type: string
          title: Review Id
        applicant_id:
          type: string
          title: Applicant Id
        decision_id:
          type: string
          title: Decision Id
        kind:
          type: string
          enum:
          - denial
          - counteroffer
          - incomplete
          title: Kind
        country:
          type: string
          enum:
          - US
          - IN
          title: Country
        draft:
          type: boolean
          title: Draft
        lacks:
          items:
            type: string
          type: array
          title: Lacks
          description: What keeps it a draft, in sentences.
        reasons:
          items:
            $ref: '#/components/schemas/Reason'
          type: array
          title: Reasons
          description: The decider's, in the words that the applicant reads.
        terms:
          anyOf:
          - $ref: '#/components/schemas/Terms'
          - type: 'null'
        conditions:
          items:
            type: string
          type: array
          title: Conditions
        needed:
          items:
            type: string
          type: array
          title: Needed
        respond_by:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Respond By
        details:
          $ref: '#/components/schemas/NoticeDetails'
        text:
          type: string
          title: Text
          description: The whole notice. A draft's starts with `DRAFT` and what it lacks.
        due_on:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Due On
          description: The last day to send it. Null once it has been sent.
        sent:
          anyOf:
          - $ref: '#/components/schemas/Sending'
          - type: 'null'
      additionalProperties: false
      type: object
      required:
      - review_id
      - applicant_id
      - decision_id
      - kind
      - country
      - draft
      - lacks
      - reasons
      - terms
      - conditions
      - needed
      - respond_by
      - details
      - text
      title: Notice
    NoticeDetails:
      properties:
        country:
          anyOf:
          - type: string
            enum:
            - US
            - IN
          - type: 'null'
          title: Country
          description: By default, the lender's, or else the currency's.
        borrower:
          anyOf:
          - type: integer
            minimum: 1.0
          - type: 'null'
          title: Borrower
          description: 'Whom it is addressed to: 1 by default, or 2 for the first co-borrower.'
        applicant_address:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          title: Applicant Address
        other_reason:
          anyOf:
          - type: string
            maxLength: 500
          - type: 'null'
          title: Other Reason
          description: What the applicant is told for the reason code `other`.
        credit_report:
          anyOf:
          - $ref: '#/components/schemas/CreditReport'
          - type: 'null'
      additionalProperties: false
      type: object
      title: NoticeDetails
      examples:
      - applicant_address: '12 Example Road

          Anytown, NY 10000'
        credit_report:
          key_factors:
          - Serious delinquency
          - Too many recent inquiries
          score: 570
          score_date: '2026-01-15'
          score_range:
            high: 850
            low: 300
    OpenedIntake:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - open
          - submitted
          title: Status
        replaced:
          type: boolean
          title: Replaced
          description: A newer intake for the applicant has taken its place.
        version:
          type: string
          title: Version
          description: It changes when a detail does. The `ETag` holds it too.
        applicant_id:
          type: string
          title: Applicant Id
        review_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Review Id
          description: Null until it is submitted, and always for the applicant's token.
        fields:
          properties:
            co_borrowers:
              items:
                type: object
              type: array
            attributes:
              type: object
          additionalProperties:
            anyOf:
            - type: integer
            - type: number
            - type: string
          type: object
          title: Fields
          description: The applicant's fields so far, as in a PUT body.
        missing:
          items:
            type: string
          type: array
          title: Missing
          description: The fields still to be asked for. One that the person doesn't know is not among them.
        progress:
          type: number
          maximum: 1.0
          minimum: 0.0
          title: Progress
        details:
          items:
            $ref: '#/components/schemas/Detail'
          type: array
          title: Details
          description: The fields and what follows from them, worded for the person.
        greeting:
          type: string
          title: Greeting
          description: What the chat says first. It ends with the first question.
        question:
          type: string
          title: Question
          description: What it is asking now.
        reason:
          anyOf:
          - type: string
          - type: 'null'
          title: Reason
          description: Why the applicant was reopened. Null for their token.
        transcript:
          items:
            $ref: '#/components/schemas/Exchange'
          type: array
          title: Transcript
          description: Oldest first. At most 60.
        changes:
          items:
            $ref: '#/components/schemas/loandesk__domain__conversations__intakes__Change'
          type: array
          title: Changes
          description: Oldest first. At most 200.
        created_at:
          type: string
          format: date-time
          title: Created At
        expires_at:
          type: string
          format: date-time
          title: Expires At
        revoked_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Revoked At
        applicant_url:
          type: string
          title: Applicant Url
          description: Send it to the applicant. It opens only this intake and the coach.
        token:
          type: string
          title: Token
          description: The bearer token inside that link.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - replaced
      - version
      - applicant_id
      - review_id
      - fields
      - missing
      - progress
      - details
      - greeting
      - question
      - reason
      - transcript
      - changes
      - created_at
      - expires_at
      - revoked_at
      - applicant_url
      - token
      title: OpenedIntake
    Opinion:
      properties:
        reviewer:
          type: string
          title: Reviewer
        decision:
          type: string
          enum:
          - approve
          - deny
          - flag
          - not_assessed
          title: Decision
        flags:
          items:
            $ref: '#/components/schemas/Flag'
          type: array
          title: Flags
        analysis:
          type: string
          title: Analysis
      additionalProperties: false
      type: object
      required:
      - reviewer
      - decision
      - flags
      - analysis
      title: Opinion
    Page_AccessEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/AccessEntry'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[AccessEntry]
    Page_CoachQuestion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/CoachQuestion'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[CoachQuestion]
    Page_Decision_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Decision'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Decision]
    Page_Delivery_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Delivery'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Delivery]
    Page_Document_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Document'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Document]
    Page_HistoryEntry_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/HistoryEntry'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[HistoryEntry]
    Page_Intake_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Intake'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Intake]
    Page_Key_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Key'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Key]
    Page_ListedDecision_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/ListedDecision'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[ListedDecision]
    Page_PolicyVersion_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PolicyVersion'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[PolicyVersion]
    Page_Question_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Question'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Question]
    Page_Review_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Review'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Review]
    Page_Step_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Step'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Step]
    Page_StoredApplicant_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/StoredApplicant'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[StoredApplicant]
    Page_Webhook_:
      properties:
        items:
          items:
            $ref: '#/components/schemas/Webhook'
          type: array
          title: Items
        next_cursor:
          anyOf:
          - type: string
          - type: 'null'
          title: Next Cursor
        ignored_parameters:
          items:
            type: string
          type: array
          title: Ignored Parameters
          description: Only there if the query named something that this list doesn't know.
          default: []
      additionalProperties: false
      type: object
      required:
      - items
      title: Page[Webhook]
    Panel:
      properties:
        recommendation:
          type: string
          enum:
          - approve
          - deny
          - flag
          - not_assessed
          title: Recommendation
        opinions:
          items:
            $ref: '#/components/schemas/Opinion'
          type: array
          title: Opinions
      additionalProperties: false
      type: object
      required:
      - recommendation
      - opinions
      title: Panel
    PathToApproval:
      properties:
        tier:
          type: string
          title: Tier
        changes:
          items:
            $ref: '#/components/schemas/loandesk__domain__policy__paths__path_to_approval__Change'
          type: array
          title: Changes
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - tier
      - changes
      - text
      title: PathToApproval
    PolicyDiff:
      properties:
        version:
          type: integer
          title: Version
        against:
          type: integer
          title: Against
        hunks:
          items:
            items:
              $ref: '#/components/schemas/DiffLine'
            type: array
          type: array
          title: Hunks
          description: Each run of changed lines, with those around it.
      additionalProperties: false
      type: object
      required:
      - version
      - against
      - hunks
      title: PolicyDiff
    PolicyEvent:
      properties:
        id:
          type: string
          title: Id
          description: The same each time that the event is read or delivered.
        type:
          type: string
          const: policy.published
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened.
        data:
          $ref: '#/components/schemas/PolicyEventData'
      additionalProperties: false
      type: object
      required:
      - id
      - type
      - timestamp
      - data
      title: PolicyEvent
      description: A new version of the policy is active.
    PolicyEventData:
      properties:
        policy_version:
          type: integer
          title: Policy Version
      additionalProperties: false
      type: object
      required:
      - policy_version
      title: PolicyEventData
    PolicyVersion:
      properties:
        version:
          type: integer
          title: Version
        name:
          type: string
          title: Name
        active:
          type: boolean
          title: Active
          description: New reviews use the active version, which is the newest.
        hash:
          type: string
          title: Hash
          description: SHA-256 of its text.
        published_by:
          type: string
          title: Published By
        published_at:
          type: string
          format: date-time
          title: Published At
      additionalProperties: false
      type: object
      required:
      - version
      - name
      - active
      - hash
      - published_by
      - published_at
      title: PolicyVersion
    Problem:
      additionalProperties: false
      properties:
        type:
          default: about:blank
          title: Type
          type: string
        title:
          title: Title
          type: string
        status:
          title: Status
          type: integer
        code:
          description: 'Stable: programs can rely on it.'
          title: Code
          type: string
        detail:
          title: Detail
          type: string
        errors:
          anyOf:
          - items:
              $ref: '#/components/schemas/ProblemField'
            type: array
          - type: 'null'
          default: null
          description: With a 422.
          title: Errors
      required:
      - title
      - status
      - code
      - detail
      title: Problem
      type: object
    ProblemField:
      additionalProperties: false
      properties:
        pointer:
          description: A JSON pointer into the body, or `/query/…`, `/path/…` or `/header/…`.
          title: Pointer
          type: string
        detail:
          title: Detail
          type: string
      required:
      - pointer
      - detail
      title: ProblemField
      type: object
    PromptProblem:
      properties:
        file:
          type: string
          title: File
        line:
          type: integer
          title: Line
        detail:
          type: string
          title: Detail
      additionalProperties: false
      type: object
      required:
      - file
      - line
      - detail
      title: PromptProblem
    PromptVersion:
      properties:
        name:
          type: string
          title: Name
        hash:
          type: string
          title: Hash
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - name
      - hash
      - text
      title: PromptVersion
    PromptsInForce:
      properties:
        items:
          items:
            $ref: '#/components/schemas/PromptVersion'
          type: array
          title: Items
        next_cursor:
          type: 'null'
          title: Next Cursor
        problems:
          items:
            $ref: '#/components/schemas/PromptProblem'
          type: array
          title: Problems
      additionalProperties: false
      type: object
      required:
      - items
      - problems
      title: PromptsInForce
    ProposedFact:
      properties:
        quote:
          type: string
          title: Quote
          description: The words that show it, exactly as the source has them.
        source:
          type: string
          title: Source
          description: 'Where the quote is: `notes`, or a document''s id.'
          default: notes
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
          description: Null for the notes and for bank files.
        fact:
          type: string
          title: Fact
        value:
          anyOf:
          - type: integer
          - type: number
          title: Value
          description: The least that the words allow.
        range:
          anyOf:
          - $ref: '#/components/schemas/FactRange'
          - type: 'null'
          description: Only where the words give a range, as `over 5 years` does.
        policy_status_if_confirmed:
          type: string
          enum:
          - met
          - not_met
          - insufficient_data
          - no_policy
          title: Policy Status If Confirmed
      additionalProperties: false
      type: object
      required:
      - quote
      - fact
      - value
      - policy_status_if_confirmed
      title: ProposedFact
    PublishedPolicy:
      properties:
        version:
          type: integer
          title: Version
        name:
          type: string
          title: Name
        active:
          type: boolean
          title: Active
          description: New reviews use the active version, which is the newest.
        hash:
          type: string
          title: Hash
          description: SHA-256 of its text.
        published_by:
          type: string
          title: Published By
        published_at:
          type: string
          format: date-time
          title: Published At
        text:
          type: string
          title: Text
          description: The YAML, as it was published.
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      additionalProperties: false
      type: object
      required:
      - version
      - name
      - active
      - hash
      - published_by
      - published_at
      - text
      - warnings
      title: PublishedPolicy
    Question:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          $ref: '#/components/schemas/Cost'
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        review_id:
          type: string
          title: Review Id
        text:
          type: string
          title: Text
        asked_by:
          type: string
          title: Asked By
        answer:
          anyOf:
          - type: string
          - type: 'null'
          title: Answer
          description: Null until it has completed.
        understood_as:
          anyOf:
          - type: string
          - type: 'null'
          title: Understood As
          description: The scenario or look-up that was run, in words. Null until it has completed.
        workers:
          anyOf:
          - items:
              type: string
              enum:
              - calculator
              - policy_analyst
              - case_file
            type: array
          - type: 'null'
          title: Workers
          description: Those that ran, in order, each named once. Null until it has completed.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      - review_id
      - text
      - asked_by
      - answer
      - workers
      title: Question
    Readiness:
      properties:
        database:
          type: string
          enum:
          - ok
          - down
          title: Database
          description: It is down too when it can be read but not written.
        broker:
          type: string
          enum:
          - ok
          - down
          - in_process
          title: Broker
          description: While it is down, work is accepted and waits.
        cause:
          anyOf:
          - type: string
          - type: 'null'
          title: Cause
          description: Why it is not ready, such as `disk_full` or `worker_down`.
      additionalProperties: false
      type: object
      required:
      - database
      - broker
      title: Readiness
    Reason:
      properties:
        code:
          anyOf:
          - type: string
            enum:
            - application_incomplete
            - length_of_employment
            - irregular_employment
            - unable_to_verify_employment
            - unable_to_verify_income
            - insufficient_income
            - excessive_obligations
            - no_credit_file
            - limited_credit_experience
            - delinquent_obligations
            - insufficient_collateral
            - credit_score_below_minimum
            - amount_above_limit
            - inconsistent_information
            - other
          - type: string
            pattern: ^[a-z][a-z0-9_]{0,63}$
            description: One of the policy's own.
          - type: string
            const: model_concern
          title: Code
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - code
      - text
      title: Reason
    Redo:
      properties:
        mode:
          anyOf:
          - type: string
            enum:
            - model
            - rules
            - degraded
          - type: 'null'
          title: Mode
        status:
          anyOf:
          - type: string
            enum:
            - completed
            - failed
            - cancelled
          - type: 'null'
          title: Status
        policy_version:
          anyOf:
          - type: integer
            exclusiveMaximum: 2147483648.0
            minimum: 1.0
          - type: 'null'
          title: Policy Version
        dry_run:
          type: boolean
          title: Dry Run
          description: Count the reviews, and queue none.
          default: false
      additionalProperties: false
      type: object
      minProperties: 1
      title: Redo
      description: An applicant's newest review must match every filter that is given, and at least one is needed.
      examples:
      - mode: degraded
    RedoReport:
      properties:
        matched:
          type: integer
          title: Matched
        reviews_queued:
          type: integer
          title: Reviews Queued
        reviews_not_queued:
          type: integer
          title: Reviews Not Queued
          description: The queue had no room for them. Ask again later.
        dry_run:
          type: boolean
          title: Dry Run
      additionalProperties: false
      type: object
      required:
      - matched
      - reviews_queued
      - reviews_not_queued
      - dry_run
      title: RedoReport
      description: With `dry_run`, the counts say what would happen.
    RejectedRow:
      properties:
        row:
          type: integer
          title: Row
          description: As a spreadsheet numbers it. In JSON, the record's place, from 1.
        column:
          anyOf:
          - type: string
          - type: 'null'
          title: Column
          description: Null when the fault is the whole row's.
        detail:
          type: string
          title: Detail
      additionalProperties: false
      type: object
      required:
      - row
      - column
      - detail
      title: RejectedRow
    Remark:
      properties:
        note:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          title: Note
      additionalProperties: false
      type: object
      title: Remark
    Reopened:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        applicant_id:
          type: string
          pattern: ^[A-Za-z0-9._:-]{1,64}$
          title: Applicant Id
        customer_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Customer Id
        age:
          anyOf:
          - type: integer
            maximum: 150.0
            minimum: 0.0
          - type: 'null'
          title: Age
        branch:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
        application_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Application Date
          description: The day that it was complete. By default, the day that it was first stored.
        loan_type:
          type: string
          maxLength: 200
          title: Loan Type
          description: 'Matched loosely: `Home Loan`, `home` and `mortgage` are one type.'
        requested_amount:
          type: number
          exclusiveMinimum: 0.0
          title: Requested Amount
        currency:
          anyOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: 'null'
          title: Currency
        purpose:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Purpose
        term_months:
          anyOf:
          - type: integer
            maximum: 1200.0
            minimum: 1.0
          - type: 'null'
          title: Term Months
        interest_rate:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Interest Rate
        credit_score:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Credit Score
          description: A number, or a range such as `735-739`.
        debt_to_income_ratio:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Debt To Income Ratio
          description: 'Percent: `25`, `25%`, or a range such as `20%-<30%`.'
        stable_income_years:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Stable Income Years
          description: A number, `10+ years`, `< 1 year` or `18 months`.
        annual_income:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Annual Income
        monthly_debt:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Debt
        employment_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employment Type
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
        property_value:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Property Value
        down_payment:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Down Payment
        loan_to_value:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Loan To Value
        other_liens:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Other Liens
          description: Other loans secured on the property.
        monthly_housing_costs:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Housing Costs
          description: Taxes, insurance and dues on the property, a month.
        property_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Property Type
        notes:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Notes
        co_borrowers:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoBorrower'
            type: array
            maxItems: 4
          - type: 'null'
          title: Co Borrowers
        attributes:
          anyOf:
          - additionalProperties:
              anyOf:
              - type: number
              - type: string
                maxLength: 200
              - type: boolean
            type: object
          - type: 'null'
          title: Attributes
          description: 'The lender''s own facts: numbers, text, `true` or `false`, and ISO dates.'
        status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Status
        self_reported:
          type: boolean
          title: Self Reported
          description: The applicant gave these facts in the intake chat.
        assumed_currency:
          anyOf:
          - type: string
          - type: 'null'
          title: Assumed Currency
          description: 'For a record that names no `currency`: that of the policy that first reviewed it.'
        explanations:
          items:
            $ref: '#/components/schemas/Explanation'
          type: array
          title: Explanations
          description: What they answered when asked, oldest first.
          default: []
        latest_review_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Latest Review Id
        version:
          type: string
          title: Version
          description: Its `ETag`, without the quotes.
        stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Stage
          description: What the case is waiting for.
        assigned_to:
          anyOf:
          - type: string
          - type: 'null'
          title: Assigned To
        due_on:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Due On
          description: The last day for the next notice, or for the applicant's answer.
        legal_hold:
          type: boolean
          title: Legal Hold
        created_at:
          type: string
          format: date-time
          title: Created At
        updated_at:
          type: string
          format: date-time
          title: Updated At
        updated_by:
          type: string
          title: Updated By
        applicant_url:
          type: string
          title: Applicant Url
          description: Send it to the applicant. It opens only this intake and the coach.
        token:
          type: string
          title: Token
          description: The bearer token inside that link.
        expires_at:
          type: string
          format: date-time
          title: Expires At
        intake_id:
          type: string
          title: Intake Id
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - loan_type
      - requested_amount
      - status
      - self_reported
      - latest_review_id
      - version
      - stage
      - assigned_to
      - due_on
      - legal_hold
      - created_at
      - updated_at
      - updated_by
      - applicant_url
      - token
      - expires_at
      - intake_id
      title: Reopened
    Reopening:
      properties:
        ask:
          anyOf:
          - items:
              type: string
              maxLength: 200
            type: array
            maxItems: 30
          - type: 'null'
          title: Ask
          description: The facts to ask for. By default, those that the latest review has as `missing`.
        question:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          title: Question
          description: Put to the applicant word for word.
        reason:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          title: Reason
          description: For the lender's staff. The applicant never sees it.
      additionalProperties: false
      type: object
      title: Reopening
      examples:
      - ask:
        - credit_score
        question: Where does the down payment come from?
    Resent:
      properties:
        deliveries:
          type: integer
          title: Deliveries
      additionalProperties: false
      type: object
      required:
      - deliveries
      title: Resent
    Result:
      properties:
        format:
          type: integer
          title: Format
          description: The version of this object's layout.
          default: 1
        evaluator_version:
          type: integer
          title: Evaluator Version
          description: The version of the code that judged the policy.
          default: 1
        recommendation:
          type: string
          enum:
          - approve
          - needs_review
          title: Recommendation
          description: Advice, never a decision.
        policy_status:
          type: string
          enum:
          - met
          - not_met
          - insufficient_data
          - no_policy
          title: Policy Status
        tier:
          anyOf:
          - type: string
          - type: 'null'
          title: Tier
        risk_category:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: Risk Category
        next_step:
          type: string
          title: Next Step
        summary:
          type: string
          title: Summary
        reasons:
          items:
            $ref: '#/components/schemas/Reason'
          type: array
          title: Reasons
        missing:
          items:
            type: string
          type: array
          title: Missing
        to_verify:
          items:
            type: string
          type: array
          title: To Verify
        facts:
          additionalProperties:
            $ref: '#/components/schemas/FactRange'
          type: object
          title: Facts
        checks:
          items:
            $ref: '#/components/schemas/Check'
          type: array
          title: Checks
        path_to_approval:
          items:
            $ref: '#/components/schemas/PathToApproval'
          type: array
          title: Path To Approval
        warnings:
          items:
            type: string
          type: array
          title: Warnings
        outputs:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: 'null'
          type: object
          title: Outputs
          description: What the policy works out. Null when unknown.
          default: {}
        stipulations:
          items:
            $ref: '#/components/schemas/Stipulated'
          type: array
          title: Stipulations
          description: What is needed before the loan is made.
          default: []
        other_facts:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: string
          type: object
          title: Other Facts
          description: Those that are choices, answers or dates.
          default: {}
        tables:
          items:
            $ref: '#/components/schemas/TableMatch'
          type: array
          title: Tables
          description: The row that each of the policy's tables matched.
          default: []
        findings:
          items:
            $ref: '#/components/schemas/Finding'
          type: array
          title: Findings
          description: What was found in the notes and the documents.
          default: []
        proposed_facts:
          items:
            $ref: '#/components/schemas/ProposedFact'
          type: array
          title: Proposed Facts
          description: Read from a text, and not yet used.
          default: []
        confirmations:
          items:
            $ref: '#/components/schemas/Confirmation'
          type: array
          title: Confirmations
          description: Proposed facts that a person accepted.
          default: []
        notes_read:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Notes Read
          description: Whether a model read the notes for concerns. Null if there are none.
        self_reported:
          items:
            type: string
          type: array
          title: Self Reported
          description: The facts that the applicant gave in a chat.
          default: []
        verifications:
          items:
            $ref: '#/components/schemas/Verification'
          type: array
          title: Verifications
          description: Stated facts beside what documents show.
          default: []
        documents:
          items:
            $ref: '#/components/schemas/CheckedDocument'
          type: array
          title: Documents
          description: Those that the application had.
          default: []
        accounts:
          items:
            $ref: '#/components/schemas/Activity'
          type: array
          title: Accounts
          description: What the bank statements show, by account.
          default: []
      additionalProperties: false
      type: object
      required:
      - recommendation
      - policy_status
      - tier
      - risk_category
      - next_step
      - summary
      - reasons
      - missing
      - to_verify
      - facts
      - checks
      - path_to_approval
      - warnings
      title: Result
    Review:
      properties:
        id:
          type: string
          title: Id
        status:
          type: string
          enum:
          - queued
          - running
          - completed
          - failed
          - cancelled
          title: Status
        mode:
          type: string
          enum:
          - model
          - rules
          - degraded
          title: Mode
          description: It can become `degraded` until the job has ended.
        cost:
          $ref: '#/components/schemas/Cost'
        audit_head:
          anyOf:
          - type: string
          - type: 'null'
          title: Audit Head
          description: The hash of the step that ended it. Keep a copy.
        error:
          anyOf:
          - $ref: '#/components/schemas/JobError'
          - type: 'null'
        created_at:
          type: string
          format: date-time
          title: Created At
        finished_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Finished At
        applicant_id:
          type: string
          title: Applicant Id
        reference:
          anyOf:
          - type: string
          - type: 'null'
          title: Reference
        policy_version:
          type: integer
          title: Policy Version
        newer_policy_version:
          anyOf:
          - type: integer
          - type: 'null'
          title: Newer Policy Version
          description: The version now in force, if it is another.
        priority:
          anyOf:
          - type: string
            enum:
            - live
            - batch
          - type: 'null'
          title: Priority
          description: Null for a review that ended before priorities were kept.
        waiting_for_model:
          anyOf:
          - type: string
          - type: 'null'
          title: Waiting For Model
          description: For a queued batch review, why the latest calls to the model failed, such as `bad_key`.
        result:
          anyOf:
          - $ref: '#/components/schemas/Result'
          - type: 'null'
        panel:
          anyOf:
          - $ref: '#/components/schemas/Panel'
          - type: 'null'
        decision:
          anyOf:
          - $ref: '#/components/schemas/Decision'
          - type: 'null'
          description: The last final one on this review. It stays after a reopening or a withdrawal.
        pending_decision:
          anyOf:
          - $ref: '#/components/schemas/Decision'
          - type: 'null'
          description: One that awaits a second approval.
        awaiting_decision:
          type: boolean
          title: Awaiting Decision
        assigned_to:
          anyOf:
          - type: string
          - type: 'null'
          title: Assigned To
          description: Who has the applicant's case now.
        erased_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Erased At
          description: Once it is erased, it has its cost and no result.
        record_changed:
          type: boolean
          title: Record Changed
          description: The record has changed since, so this review can't be approved.
      additionalProperties: false
      type: object
      required:
      - id
      - status
      - mode
      - cost
      - audit_head
      - error
      - created_at
      - finished_at
      - applicant_id
      - reference
      - policy_version
      - newer_policy_version
      - priority
      - waiting_for_model
      - result
      - panel
      - decision
      - pending_decision
      - awaiting_decision
      - assigned_to
      - erased_at
      - record_changed
      title: Review
    ReviewEvent:
      properties:
        id:
          type: string
          title: Id
          description: The same each time that the event is read or delivered.
        type:
          type: string
          enum:
          - review.completed
          - review.failed
          - review.cancelled
          title: Type
        timestamp:
          type: string
          format: date-time
          title: Timestamp
          description: When it happened.
        data:
          $ref: '#/components/schemas/ReviewEventData'
      additionalProperties: false
      type: object
      required:
      - id
      - type
      - timestamp
      - data
      title: ReviewEvent
      description: A review has ended. If it completed, its result can be fetched.
    ReviewEventData:
      properties:
        applicant_id:
          type: string
          title: Applicant Id
        applicant_status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Applicant Status
          description: Just after the event.
        applicant_stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Applicant Stage
        sequence:
          type: integer
          title: Sequence
          description: Of one applicant's events, the later has the higher. It has gaps.
        review_id:
          type: string
          title: Review Id
        status:
          type: string
          enum:
          - completed
          - failed
          - cancelled
          title: Status
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - applicant_status
      - applicant_stage
      - sequence
      - review_id
      - status
      title: ReviewEventData
    Scenario:
      properties:
        set:
          anyOf:
          - additionalProperties: true
            type: object
            maxProperties: 50
          - type: 'null'
          title: Set
          description: New values of the application's fields or the lender's facts. Null makes one unknown.
        add:
          anyOf:
          - additionalProperties: true
            type: object
            maxProperties: 50
          - type: 'null'
          title: Add
          description: Numbers to add, which may be negative, and further `co_borrowers`. It follows `set`.
        solve_for:
          anyOf:
          - type: string
            maxLength: 100
          - type: 'null'
          title: Solve For
          description: The number to search for, such as `term_months`.
        until:
          anyOf:
          - type: string
            maxLength: 1000
          - type: 'null'
          title: Until
          description: A condition in the policy's language, which may also name `tier`, `policy_status` and `risk_category`.
            By default, that the policy is met.
      additionalProperties: false
      type: object
      title: Scenario
    ScenarioOutcome:
      properties:
        understood_as:
          type: string
          title: Understood As
        assumptions:
          items:
            type: string
          type: array
          title: Assumptions
          description: What else moved, or was taken for granted.
        result:
          $ref: '#/components/schemas/ScenarioResult'
          description: At the solved value, if there is one.
        solved:
          anyOf:
          - $ref: '#/components/schemas/Solved'
          - type: 'null'
        until_holds:
          anyOf:
          - type: boolean
          - type: 'null'
          title: Until Holds
          description: In `result`. Null without a condition, or if it is unknown.
      additionalProperties: false
      type: object
      required:
      - understood_as
      - assumptions
      - result
      - until_holds
      title: ScenarioOutcome
    ScenarioResult:
      properties:
        policy_status:
          type: string
          enum:
          - met
          - not_met
          - insufficient_data
          - no_policy
          title: Policy Status
        tier:
          anyOf:
          - type: string
          - type: 'null'
          title: Tier
        risk_category:
          type: string
          enum:
          - low
          - medium
          - high
          - unknown
          title: Risk Category
        summary:
          type: string
          title: Summary
        reasons:
          items:
            $ref: '#/components/schemas/Reason'
          type: array
          title: Reasons
        missing:
          items:
            type: string
          type: array
          title: Missing
        metrics:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: 'null'
          type: object
          title: Metrics
          description: The payment, the total interest and the ratios. Null when unknown, or only a range.
        facts:
          additionalProperties:
            $ref: '#/components/schemas/FactRange'
          type: object
          title: Facts
        other_facts:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: string
          type: object
          title: Other Facts
        checks:
          items:
            $ref: '#/components/schemas/Check'
          type: array
          title: Checks
        tables:
          items:
            $ref: '#/components/schemas/TableMatch'
          type: array
          title: Tables
        outputs:
          additionalProperties:
            anyOf:
            - type: boolean
            - type: integer
            - type: number
            - type: string
            - type: 'null'
          type: object
          title: Outputs
        stipulations:
          items:
            $ref: '#/components/schemas/Stipulated'
          type: array
          title: Stipulations
        warnings:
          items:
            type: string
          type: array
          title: Warnings
      additionalProperties: false
      type: object
      required:
      - policy_status
      - tier
      - risk_category
      - summary
      - reasons
      - missing
      - metrics
      - facts
      - other_facts
      - checks
      - tables
      - outputs
      - stipulations
      - warnings
      title: ScenarioResult
      description: The policy's part of a review's result. No agent runs, so there is no recommendation.
    ScoreRange:
      properties:
        low:
          type: integer
          maximum: 9999.0
          minimum: 0.0
          title: Low
        high:
          type: integer
          maximum: 9999.0
          minimum: 0.0
          title: High
      additionalProperties: false
      type: object
      required:
      - low
      - high
      title: ScoreRange
    SecondApproval:
      properties:
        agree:
          type: boolean
          title: Agree
        note:
          type: string
          title: Note
        by:
          type: string
          title: By
        at:
          type: string
          format: date-time
          title: At
      additionalProperties: false
      type: object
      required:
      - agree
      - note
      - by
      - at
      title: SecondApproval
    Sending:
      properties:
        sent_at:
          type: string
          format: date-time
          title: Sent At
        method:
          anyOf:
          - type: string
          - type: 'null'
          title: Method
        draft:
          type: boolean
          title: Draft
          description: Whether the notice was a draft when this was recorded.
        recorded_by:
          type: string
          title: Recorded By
        recorded_at:
          type: string
          format: date-time
          title: Recorded At
      additionalProperties: false
      type: object
      required:
      - sent_at
      - method
      - draft
      - recorded_by
      - recorded_at
      title: Sending
    Series:
      properties:
        frequency:
          anyOf:
          - type: string
            enum:
            - weekly
            - every_two_weeks
            - twice_a_month
            - monthly
          - type: 'null'
          title: Frequency
          description: Null if it is too rare or uneven to tell.
        usual_amount:
          type: number
          title: Usual Amount
          description: The middle one of its amounts.
        a_month:
          type: number
          title: A Month
          description: What it comes to in a month. For a single payment, that payment.
        count:
          type: integer
          title: Count
          description: How many payments the statements show.
        is_named:
          type: boolean
          title: Is Named
          description: Whether its description says that it is income, or a loan.
        entries:
          items:
            $ref: '#/components/schemas/Entry'
          type: array
          title: Entries
          description: The newest 12, with the newest last.
      additionalProperties: false
      type: object
      required:
      - frequency
      - usual_amount
      - a_month
      - count
      - is_named
      - entries
      title: Series
    SetAside:
      properties:
        by:
          type: string
          title: By
        note:
          type: string
          title: Note
      additionalProperties: false
      type: object
      required:
      - by
      - note
      title: SetAside
    SettingAside:
      properties:
        note:
          type: string
          maxLength: 4000
          title: Note
      additionalProperties: false
      type: object
      required:
      - note
      title: SettingAside
    ShownFigure:
      properties:
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
          description: Null in a bank file, or if the line wasn't found.
        quote:
          anyOf:
          - type: string
          - type: 'null'
          title: Quote
          description: The whole line that holds it.
        value:
          anyOf:
          - type: integer
          - type: number
          - type: string
          title: Value
          description: An amount, an ISO date, or text.
      additionalProperties: false
      type: object
      required:
      - value
      title: ShownFigure
    ShownValue:
      properties:
        name:
          type: string
          title: Name
          description: A fact's name, or the part of the condition that was worked out.
        label:
          type: string
          title: Label
        value:
          type: string
          title: Value
          description: In words, for people.
      additionalProperties: false
      type: object
      required:
      - name
      - label
      - value
      title: ShownValue
    Solved:
      properties:
        field:
          type: string
          title: Field
        value:
          anyOf:
          - type: integer
          - type: number
          - type: 'null'
          title: Value
          description: Where the condition begins to hold. Null if none is found.
        bound:
          anyOf:
          - type: string
            enum:
            - at_least
            - at_most
            - any
          - type: 'null'
          title: Bound
          description: On which side of `value` it holds. With `any` it always does, and `value` is unchanged.
        already_met:
          type: boolean
          title: Already Met
          description: Whether the condition held before the search.
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - field
      - value
      - bound
      - already_met
      - text
      title: Solved
    Source:
      properties:
        id:
          type: string
          title: Id
          description: An article's file name without its ending, or a page's address.
        title:
          type: string
          title: Title
        url:
          anyOf:
          - type: string
          - type: 'null'
          title: Url
          description: Null for an article of the library.
      additionalProperties: false
      type: object
      required:
      - id
      - title
      - url
      title: Source
    StatementSummary:
      properties:
        currency:
          anyOf:
          - type: string
          - type: 'null'
          title: Currency
        period_start:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Period Start
        period_end:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Period End
        opening_balance:
          anyOf:
          - type: number
          - type: 'null'
          title: Opening Balance
          description: Null if the file gives none, as OFX doesn't.
        closing_balance:
          anyOf:
          - type: number
          - type: 'null'
          title: Closing Balance
        transactions:
          type: integer
          title: Transactions
          description: How many.
      additionalProperties: false
      type: object
      required:
      - currency
      - period_start
      - period_end
      - opening_balance
      - closing_balance
      - transactions
      title: StatementSummary
      description: Where a file holds several statements of one account, they are joined.
    Step:
      properties:
        seq:
          type: integer
          title: Seq
        agent:
          type: string
          title: Agent
        attempt:
          type: integer
          title: Attempt
        output:
          additionalProperties: true
          type: object
          title: Output
        tool_calls:
          items:
            additionalProperties: true
            type: object
          type: array
          title: Tool Calls
        model_calls:
          items:
            $ref: '#/components/schemas/ModelCall'
          type: array
          title: Model Calls
        policy_version:
          anyOf:
          - type: integer
          - type: 'null'
          title: Policy Version
        prompt_hash:
          anyOf:
          - type: string
          - type: 'null'
          title: Prompt Hash
        model:
          anyOf:
          - type: string
          - type: 'null'
          title: Model
        started_at:
          type: string
          format: date-time
          title: Started At
        finished_at:
          type: string
          format: date-time
          title: Finished At
        prev_hash:
          type: string
          title: Prev Hash
        hash:
          type: string
          title: Hash
        erased:
          type: boolean
          title: Erased
          description: Its content is gone. The job's last step says who erased it.
          default: false
      additionalProperties: false
      type: object
      required:
      - seq
      - agent
      - attempt
      - output
      - tool_calls
      - model_calls
      - policy_version
      - prompt_hash
      - model
      - started_at
      - finished_at
      - prev_hash
      - hash
      title: Step
    Stipulated:
      properties:
        id:
          type: string
          title: Id
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - id
      - text
      title: Stipulated
    StoredApplicant:
      properties:
        name:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Name
        applicant_id:
          type: string
          pattern: ^[A-Za-z0-9._:-]{1,64}$
          title: Applicant Id
        customer_id:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Customer Id
        age:
          anyOf:
          - type: integer
            maximum: 150.0
            minimum: 0.0
          - type: 'null'
          title: Age
        branch:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Branch
        application_date:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Application Date
          description: The day that it was complete. By default, the day that it was first stored.
        loan_type:
          type: string
          maxLength: 200
          title: Loan Type
          description: 'Matched loosely: `Home Loan`, `home` and `mortgage` are one type.'
        requested_amount:
          type: number
          exclusiveMinimum: 0.0
          title: Requested Amount
        currency:
          anyOf:
          - type: string
            pattern: ^[A-Za-z]{3}$
          - type: 'null'
          title: Currency
        purpose:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Purpose
        term_months:
          anyOf:
          - type: integer
            maximum: 1200.0
            minimum: 1.0
          - type: 'null'
          title: Term Months
        interest_rate:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Interest Rate
        credit_score:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Credit Score
          description: A number, or a range such as `735-739`.
        debt_to_income_ratio:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Debt To Income Ratio
          description: 'Percent: `25`, `25%`, or a range such as `20%-<30%`.'
        stable_income_years:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Stable Income Years
          description: A number, `10+ years`, `< 1 year` or `18 months`.
        annual_income:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Annual Income
        monthly_debt:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Debt
        employment_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employment Type
        employer:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Employer
        property_value:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Property Value
        down_payment:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Down Payment
        loan_to_value:
          anyOf:
          - type: number
          - type: string
            maxLength: 40
          - type: 'null'
          title: Loan To Value
        other_liens:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Other Liens
          description: Other loans secured on the property.
        monthly_housing_costs:
          anyOf:
          - type: number
            maximum: 1000000000000000.0
            minimum: 0.0
          - type: 'null'
          title: Monthly Housing Costs
          description: Taxes, insurance and dues on the property, a month.
        property_type:
          anyOf:
          - type: string
            maxLength: 200
          - type: 'null'
          title: Property Type
        notes:
          anyOf:
          - type: string
            maxLength: 20000
          - type: 'null'
          title: Notes
        co_borrowers:
          anyOf:
          - items:
              $ref: '#/components/schemas/CoBorrower'
            type: array
            maxItems: 4
          - type: 'null'
          title: Co Borrowers
        attributes:
          anyOf:
          - additionalProperties:
              anyOf:
              - type: number
              - type: string
                maxLength: 200
              - type: boolean
            type: object
          - type: 'null'
          title: Attributes
          description: 'The lender''s own facts: numbers, text, `true` or `false`, and ISO dates.'
        status:
          type: string
          enum:
          - intake
          - reviewing
          - approved
          - denied
          - flagged
          - counteroffered
          - incomplete
          - withdrawn
          - removed
          - erased
          title: Status
        self_reported:
          type: boolean
          title: Self Reported
          description: The applicant gave these facts in the intake chat.
        assumed_currency:
          anyOf:
          - type: string
          - type: 'null'
          title: Assumed Currency
          description: 'For a record that names no `currency`: that of the policy that first reviewed it.'
        explanations:
          items:
            $ref: '#/components/schemas/Explanation'
          type: array
          title: Explanations
          description: What they answered when asked, oldest first.
          default: []
        latest_review_id:
          anyOf:
          - type: string
          - type: 'null'
          title: Latest Review Id
        version:
          type: string
          title: Version
          description: Its `ETag`, without the quotes.
        stage:
          type: string
          enum:
          - intake
          - in_review
          - to_decide
          - second_approval
          - flagged
          - notice_due
          - with_applicant
          - conditions
          - closed
          - removed
          - erased
          title: Stage
          description: What the case is waiting for.
        assigned_to:
          anyOf:
          - type: string
          - type: 'null'
          title: Assigned To
        due_on:
          anyOf:
          - type: string
            format: date
          - type: 'null'
          title: Due On
          description: The last day for the next notice, or for the applicant's answer.
        legal_hold:
          type: boolean
          title: Legal Hold
        created_at:
          type: string
          format: date-time
          title: Created At
        updated_at:
          type: string
          format: date-time
          title: Updated At
        updated_by:
          type: string
          title: Updated By
      additionalProperties: false
      type: object
      required:
      - applicant_id
      - loan_type
      - requested_amount
      - status
      - self_reported
      - latest_review_id
      - version
      - stage
      - assigned_to
      - due_on
      - legal_hold
      - created_at
      - updated_at
      - updated_by
      title: StoredApplicant
    StoredPolicy:
      properties:
        version:
          type: integer
          title: Version
        name:
          type: string
          title: Name
        active:
          type: boolean
          title: Active
          description: New reviews use the active version, which is the newest.
        hash:
          type: string
          title: Hash
          description: SHA-256 of its text.
        published_by:
          type: string
          title: Published By
        published_at:
          type: string
          format: date-time
          title: Published At
        text:
          type: string
          title: Text
          description: The YAML, as it was published.
      additionalProperties: false
      type: object
      required:
      - version
      - name
      - active
      - hash
      - published_by
      - published_at
      - text
      title: StoredPolicy
    TableMatch:
      properties:
        table:
          type: string
          title: Table
        label:
          type: string
          title: Label
        inputs:
          items:
            $ref: '#/components/schemas/ShownValue'
          type: array
          title: Inputs
        row:
          anyOf:
          - type: integer
          - type: 'null'
          title: Row
          description: Counted from 1. Null when no row matches, or several may.
        cells:
          items:
            type: string
          type: array
          title: Cells
          description: That row's, as the policy has them.
        possible_rows:
          items:
            type: integer
          type: array
          title: Possible Rows
          description: Those that may match, when an input is uncertain.
        value:
          type: string
          title: Value
      additionalProperties: false
      type: object
      required:
      - table
      - label
      - inputs
      - row
      - cells
      - possible_rows
      - value
      title: TableMatch
    Terms:
      properties:
        amount:
          anyOf:
          - anyOf:
            - type: integer
            - type: number
            gt: 0
            le: 1000000000000000
          - type: 'null'
          title: Amount
        interest_rate:
          anyOf:
          - anyOf:
            - type: integer
            - type: number
            ge: 0
            le: 1000
          - type: 'null'
          title: Interest Rate
          description: Percent a year.
        term_months:
          anyOf:
          - type: integer
            maximum: 1200.0
            minimum: 1.0
          - type: 'null'
          title: Term Months
      additionalProperties: false
      type: object
      title: Terms
      description: What is left out is as the application has it.
    Undone:
      properties:
        removed:
          type: integer
          title: Removed
          description: Applicants that it had added.
          default: 0
        restored:
          type: integer
          title: Restored
          description: Applicants that it had updated.
          default: 0
        unchanged:
          type: integer
          title: Unchanged
          description: Applicants that it had not changed.
          default: 0
        decided:
          type: integer
          title: Decided
          description: Left, because they were decided or withdrawn since.
          default: 0
        edited:
          type: integer
          title: Edited
          description: Left, because they were edited since.
          default: 0
        in_later_import:
          type: integer
          title: In Later Import
          description: Left, because a later import holds them too.
          default: 0
      additionalProperties: false
      type: object
      title: Undone
    ValueChange:
      properties:
        row:
          type: integer
          title: Row
        field:
          type: string
          title: Field
        before:
          title: Before
        after:
          title: After
      additionalProperties: false
      type: object
      required:
      - row
      - field
      - before
      - after
      title: ValueChange
    Verification:
      properties:
        fact:
          type: string
          title: Fact
          description: A field, `co_borrowers.0.annual_income`, or a slip's `net_pay`.
        stated:
          anyOf:
          - type: integer
          - type: number
          - type: string
          - type: 'null'
          title: Stated
        found:
          anyOf:
          - type: integer
          - type: number
          - type: string
          - type: 'null'
          title: Found
        outcome:
          type: string
          enum:
          - verified
          - contradicted
          - unverified
          title: Outcome
        source:
          anyOf:
          - type: string
          - type: 'null'
          title: Source
          description: A document's id.
        page:
          anyOf:
          - type: integer
          - type: 'null'
          title: Page
        quote:
          anyOf:
          - type: string
          - type: 'null'
          title: Quote
        text:
          type: string
          title: Text
          description: How code worked it out.
      additionalProperties: false
      type: object
      required:
      - fact
      - stated
      - found
      - outcome
      - source
      - text
      title: Verification
    Webhook:
      properties:
        id:
          type: string
          title: Id
        url:
          type: string
          title: Url
        types:
          anyOf:
          - items:
              type: string
              enum:
              - review.completed
              - review.failed
              - review.cancelled
              - decision.recorded
              - decision.awaiting_approval
              - decision.refused
              - decision.condition_cleared
              - decision.notice_sent
              - decision.unanswered
              - applicant.edited
              - applicant.reopened
              - applicant.withdrawn
              - applicant.removed
              - applicant.stored_again
              - applicant.erased
              - document.added
              - policy.published
            type: array
          - type: 'null'
          title: Types
          description: Null for every type.
        created_by:
          type: string
          title: Created By
        created_at:
          type: string
          format: date-time
          title: Created At
        old_secret_expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Old Secret Expires At
          description: Until then, deliveries have two signatures.
        pending_deliveries:
          type: integer
          title: Pending Deliveries
        failed_deliveries:
          type: integer
          title: Failed Deliveries
      additionalProperties: false
      type: object
      required:
      - id
      - url
      - types
      - created_by
      - created_at
      - old_secret_expires_at
      - pending_deliveries
      - failed_deliveries
      title: Webhook
    WebhookWithSecret:
      properties:
        id:
          type: string
          title: Id
        url:
          type: string
          title: Url
        types:
          anyOf:
          - items:
              type: string
              enum:
              - review.completed
              - review.failed
              - review.cancelled
              - decision.recorded
              - decision.awaiting_approval
              - decision.refused
              - decision.condition_cleared
              - decision.notice_sent
              - decision.unanswered
              - applicant.edited
              - applicant.reopened
              - applicant.withdrawn
              - applicant.removed
              - applicant.stored_again
              - applicant.erased
              - document.added
              - policy.published
            type: array
          - type: 'null'
          title: Types
          description: Null for every type.
        created_by:
          type: string
          title: Created By
        created_at:
          type: string
          format: date-time
          title: Created At
        old_secret_expires_at:
          anyOf:
          - type: string
            format: date-time
          - type: 'null'
          title: Old Secret Expires At
          description: Until then, deliveries have two signatures.
        pending_deliveries:
          type: integer
          title: Pending Deliveries
        failed_deliveries:
          type: integer
          title: Failed Deliveries
        secret:
          type: string
          title: Secret
          description: For checking signatures. No other route shows it.
      additionalProperties: false
      type: object
      required:
      - id
      - url
      - types
      - created_by
      - created_at
      - old_secret_expires_at
      - pending_deliveries
      - failed_deliveries
      - secret
      title: WebhookWithSecret
    Why:
      properties:
        reason:
          anyOf:
          - type: string
            maxLength: 4000
          - type: 'null'
          title: Reason
          description: For the application's history.
      additionalProperties: false
      type: object
      title: Why
    loandesk__domain__conversations__intakes__Change:
      properties:
        by:
          type: string
          enum:
          - applicant
          - staff
          title: By
          description: Whether it came with the link's token, or with a key.
        by_name:
          anyOf:
          - type: string
          - type: 'null'
          title: By Name
          description: The key's name. Null for the applicant's token.
        after_turn:
          type: integer
          title: After Turn
          description: How many messages came before it.
        text:
          type: string
          title: Text
      additionalProperties: false
      type: object
      required:
      - by
      - by_name
      - after_turn
      - text
      title: IntakeChange
      description: Answers that were set directly.
    loandesk__domain__policy__paths__path_to_approval__Change:
      properties:
        fact:
          type: string
          title: Fact
        from:
          anyOf:
          - type: integer
          - type: number
          - type: 'null'
          title: From
          description: Null if unknown. Of a range, its worse end.
        to:
          anyOf:
          - type: integer
          - type: number
          title: To
      additionalProperties: false
      type: object
      required:
      - fact
      - from
      - to
      title: Change
    TestEventData:
      additionalProperties: false
      properties:
        webhook_id:
          title: Webhook Id
          type: string
      required:
      - webhook_id
      title: TestEventData
      type: object
    TestEvent:
      additionalProperties: false
      description: An admin has asked for a test. It is not in the feed.
      properties:
        id:
          description: The same each time that the event is read or delivered.
          title: Id
          type: string
        type:
          const: webhook.test
          title: Type
          type: string
        timestamp:
          description: When it happened.
          format: date-time
          title: Timestamp
          type: string
        data:
          $ref: '#/components/schemas/TestEventData'
      required:
      - id
      - type
      - timestamp
      - data
      title: TestEvent
      type: object
  responses:
    Malformed:
      description: The request can't be read.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NoKey:
      description: The key is missing, unknown or revoked.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    WrongRole:
      description: The key's role may not do this.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Conflict:
      description: Its present state doesn't allow this.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Stale:
      description: It has changed since the version in `If-Match`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The body is over the limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    WrongMediaType:
      description: The body is not of the type that the route takes.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: A field is wrong. `errors` says which, and why.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooBusy:
      description: A rate limit or the queue's limit was reached. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unavailable:
      description: The database is down. See `Retry-After`.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    key:
      type: http
      scheme: bearer
  parameters:
    webhook-id:
      name: webhook-id
      in: header
      required: true
      description: The event's id, which is the same in every attempt.
      schema:
        type: string
    webhook-timestamp:
      name: webhook-timestamp
      in: header
      required: true
      description: The time of this attempt, in seconds since 1970.
      schema:
        type: string
    webhook-signature:
      name: webhook-signature
      in: header
      required: true
      description: '`v1,` and a signature, as in Standard Webhooks. After a rotation there are two.'
      schema:
        type: string
webhooks:
  review.completed:
    post:
      operationId: on_review_completed
      description: A review has ended. If it completed, its result can be fetched.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  review.failed:
    post:
      operationId: on_review_failed
      description: A review has ended. If it completed, its result can be fetched.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  review.cancelled:
    post:
      operationId: on_review_cancelled
      description: A review has ended. If it completed, its result can be fetched.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReviewEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.recorded:
    post:
      operationId: on_decision_recorded
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.awaiting_approval:
    post:
      operationId: on_decision_awaiting_approval
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.refused:
    post:
      operationId: on_decision_refused
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.condition_cleared:
    post:
      operationId: on_decision_condition_cleared
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.notice_sent:
    post:
      operationId: on_decision_notice_sent
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  decision.unanswered:
    post:
      operationId: on_decision_unanswered
      description: A person has decided, or followed a decision up. Only `decision.recorded` puts one in force.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DecisionEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.edited:
    post:
      operationId: on_applicant_edited
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.reopened:
    post:
      operationId: on_applicant_reopened
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.withdrawn:
    post:
      operationId: on_applicant_withdrawn
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.removed:
    post:
      operationId: on_applicant_removed
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.stored_again:
    post:
      operationId: on_applicant_stored_again
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  applicant.erased:
    post:
      operationId: on_applicant_erased
      description: An application has changed, has been opened again, or has left the desk.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ApplicantEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  document.added:
    post:
      operationId: on_document_added
      description: A stored applicant has a new document, which may not have been read yet.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DocumentEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  policy.published:
    post:
      operationId: on_policy_published
      description: A new version of the policy is active.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PolicyEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
  webhook.test:
    post:
      operationId: on_webhook_test
      description: An admin has asked for a test. It is not in the feed.
      parameters:
      - $ref: '#/components/parameters/webhook-id'
      - $ref: '#/components/parameters/webhook-timestamp'
      - $ref: '#/components/parameters/webhook-signature'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TestEvent'
      responses:
        2XX:
          description: Answer so within 15 seconds, or it is sent again.
        '410':
          description: This delivery is not tried again.
