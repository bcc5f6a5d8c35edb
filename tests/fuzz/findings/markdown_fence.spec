```json
{"terrain": {}}
```
