// @ts-check
// The API's reference, drawn by Swagger UI from the document that this gateway serves.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(window, "SwaggerUIBundle");

swaggerUi({
  url: "/openapi.json",
  dom_id: "#reference",
  deepLinking: true,
  showExtensions: true,
  tryItOutEnabled: true,
  validatorUrl: null,
});
