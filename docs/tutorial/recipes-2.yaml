openapi: 3.1.0
info: { title: Recipe Box, version: "2.0" }
security: [{ token: [] }]
paths:
  /me:
    get:
      operationId: getProfile
      summary: Show who is signed in.
      responses:
        200:
          description: The account.
          content: { application/json: { schema: { $ref: "#/components/schemas/Profile" } } }
  /recipes:
    get:
      operationId: listRecipes
      summary: List recipes.
      parameters:
        - { name: search, in: query, description: A word of the title., schema: { type: string } }
      responses:
        200:
          description: The recipes.
          content:
            application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Recipe" } } }
    post:
      operationId: createRecipe
      summary: Save a recipe. The app fetches a picture from its source.
      requestBody: { $ref: "#/components/requestBodies/Draft" }
      responses: { 201: { $ref: "#/components/responses/Recipe" } }
  /recipes/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: integer } }]
    get:
      operationId: getRecipe
      summary: Read a recipe.
      responses: { 200: { $ref: "#/components/responses/Recipe" } }
    put:
      operationId: updateRecipe
      summary: Replace a recipe.
      requestBody: { $ref: "#/components/requestBodies/Draft" }
      responses: { 200: { $ref: "#/components/responses/Recipe" } }
    delete:
      operationId: deleteRecipe
      summary: Erase a recipe.
      responses: { 204: { description: Erased. } }
components:
  securitySchemes:
    token: { type: http, scheme: bearer }
  requestBodies:
    Draft:
      required: true
      content: { application/json: { schema: { $ref: "#/components/schemas/Draft" } } }
  responses:
    Recipe:
      description: The recipe.
      content: { application/json: { schema: { $ref: "#/components/schemas/Recipe" } } }
  schemas:
    Profile:
      type: object
      properties:
        name: { type: string }
        email: { type: string }
        apiToken: { type: string }
    Draft:
      type: object
      required: [title]
      properties:
        title: { type: string }
        steps: { type: array, items: { type: string } }
        source: { type: string }
        rating: { type: integer }
    Recipe:
      type: object
      required: [id, title, steps, source, rating]
      properties:
        id: { type: integer }
        title: { type: string }
        steps: { type: array, items: { type: string } }
        source: { type: string }
        rating: { type: integer }
