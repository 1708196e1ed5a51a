// Starts Swagger UI, which a classic script before this one has put on the window.

Reflect.get(window, "SwaggerUIBundle")({ url: "/openapi.json", dom_id: "#viewer", validatorUrl: null });
