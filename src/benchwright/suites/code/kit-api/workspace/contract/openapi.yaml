openapi: 3.1.0
info:
  title: Kit room
  version: "2.0"
  description: |
    An item is never booked twice at once; one booking may start at the instant another ends.
    Cancelled bookings do not exist in this API.
    Every error is a Problem, sent as application/problem+json. That includes 404 for an unknown path under /v2,
    405 (with Allow) for a method not listed here, and 400 for a body that is not JSON.
paths:
  /v2/bookings:
    get:
      description: |
        By start, and then in order of creation. Following `next` yields exactly once each booking that exists
        unchanged throughout, whatever is booked or cancelled meanwhile.
      parameters:
        - {name: item, in: query, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
        - {name: cursor, in: query, schema: {type: string}, description: An earlier page's `next`.}
      responses:
        "200":
          description: A page. `next` is null if nothing follows.
          content:
            application/json:
              schema:
                required: [bookings, next]
                properties:
                  bookings: {type: array, items: {$ref: "#/components/schemas/Booking"}}
                  next: {type: [string, "null"]}
        "400": {description: The limit or cursor is not valid.}
    post:
      parameters:
        - name: Idempotency-Key
          in: header
          schema: {type: string}
          description: |
            Once a key has made a booking, the same key with the same JSON value gets that first answer again, whatever
            has happened since, and with another value gets 422. A request that fails does not use up its key.
            A retry that overlaps the first attempt waits for it. Keys need not survive a restart.
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Booking"}}}
      responses:
        "201": {description: "The Booking, with the headers ETag and Location (its path)."}
        "409": {description: The item is taken.}
        "422": {description: The body is not a valid Booking.}
  /v2/bookings/{id}:
    get:
      responses:
        "200": {description: "The Booking, with an ETag that changes whenever the Booking does."}
        "304": {description: If-None-Match holds the current ETag.}
        "404": {description: No such booking.}
    patch:
      requestBody:
        description: A JSON Merge Patch (RFC 7396), whose result must be a valid Booking.
        content: {application/merge-patch+json: {}}
      responses:
        "200": {description: "The Booking, with its ETag."}
        "404": {description: No such booking.}
        "409": {description: The item is taken.}
        "412": {description: If-Match does not hold the current ETag.}
        "415": {description: Another media type.}
        "422": {description: "The patch names id, or its result is not valid."}
        "428": {description: There is no If-Match.}
components:
  schemas:
    Booking:
      type: object
      additionalProperties: false
      required: [item, student, start, end]
      properties:
        id: {type: string, readOnly: true, description: Refused in a request.}
        item: {type: string, minLength: 1}
        student: {type: string, minLength: 1}
        start: {$ref: "#/components/schemas/Time"}
        end: {$ref: "#/components/schemas/Time", description: After start.}
        note: {type: string, description: Left out when there is none. The desk sees it too.}
        extras: {type: object, description: The app's own data. Left out when there is none.}
    Time:
      type: string
      format: date-time
      description: Whole seconds, with Z or an offset. Answers are in UTC, exactly as in the example.
      examples: ["2026-05-04T09:00:00Z"]
    Problem:
      required: [status, title]
      properties:
        status: {type: integer}
        title: {type: string}
        fields: {type: array, items: {type: string}, description: "For an invalid Booking, every property at fault."}
