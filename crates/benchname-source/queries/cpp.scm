; These add to the patterns of C.

(lambda_expression) @function
; A lambda that copies variables keeps their earlier values, so its calls are not followed.
(init_declarator
  declarator: (identifier) @function.name
  value: (lambda_expression captures: (_) @_captures) @function
  (#any-of? @_captures "[]" "[&]"))
(lambda_expression declarator: (_ parameters: (_ (parameter_declaration) @parameter)))
(function_definition
  declarator: (function_declarator
    parameters: (_ (optional_parameter_declaration default_value: (_) @value) @parameter)))

(for_range_loop declarator: (_) @declare @change) @scope @loop
(for_range_loop
  declarator: [(identifier) (pointer_declarator) (reference_declarator (identifier))] @loop.item
  right: (_) @loop.items)
(namespace_definition name: (_)) @scope
(field_declaration_list) @scope
(field_declaration declarator: (_) @declare)
(try_statement (catch_clause) @catch) @choice
(throw_statement) @stop

(assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(init_declarator declarator: (reference_declarator) value: (identifier) @lend)
(call_expression
  function: (field_expression argument: (identifier) @push field: (_) @_method)
  arguments: (_ . (_) @value)
  (#any-of? @_method "push_back"))
(call_expression
  function: (field_expression argument: (identifier) @change field: (_) @_method)
  (#not-any-of? @_method "at" "c_str" "data" "empty" "flush" "length" "put" "size"))
(binary_expression operator: ">>" right: (identifier) @change)

(expression_statement (binary_expression operator: "<<") @call @statement)
; What the grammar makes of that statement when it is pasted outside a function.
(parameter_pack_expansion pattern: (binary_expression operator: "<<") @call)
(qualified_identifier name: (identifier) @clock (#any-of? @clock "now"))
(call_expression function: (template_function name: (identifier) @callee)) @call
