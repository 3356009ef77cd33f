SwaggerUIBundle({
  // Absolute, so that the document's relative server resolves under a path prefix too.
  url: new URL("openapi.yaml", location.href).href,
  dom_id: "#docs",
  validatorUrl: null,
  deepLinking: true,
  defaultModelsExpandDepth: 0,
});
