; setReadOnly( main, 'ndarray', ndarray )
(call_expression
  function: [(identifier) @definer (member_expression property: (_) @definer)]
  arguments: (arguments . (_) @owner . (string (string_fragment) @member) . (_)))

; main.ndarray = ndarray
(program
  (expression_statement
    (assignment_expression
      left: (member_expression object: (_) @owner property: (property_identifier) @member))))

(method_definition name: (property_identifier) @member)
