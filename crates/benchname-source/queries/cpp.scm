; These add to the patterns of C.

(lambda_expression) @function
(init_declarator declarator: (identifier) @function.name value: (lambda_expression) @function)
(lambda_expression
  declarator: (_ parameters: (_ (parameter_declaration declarator: (_) @parameter))))
(function_definition
  declarator: (function_declarator
    parameters: (_
      (optional_parameter_declaration declarator: (_) @parameter default_value: (_) @value))))

(for_range_loop declarator: (_) @declare @change) @scope @loop
(namespace_definition name: (_)) @scope
(try_statement body: (_) @branch)
(catch_clause) @branch

(assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(call_expression
  function: (field_expression argument: (identifier) @change field: (_) @_method)
  (#not-any-of? @_method "c_str" "data" "empty" "length" "size"))
(binary_expression operator: ">>" right: (identifier) @lend)

(call_expression function: (template_function name: (identifier) @callee)) @call
(expression_statement (binary_expression operator: "<<") @call)
; What the grammar makes of that statement when it is pasted outside a function.
(parameter_pack_expansion pattern: (binary_expression operator: "<<") @call)
