; These add to the patterns of C.

(lambda_expression) @function
; Constructors, destructors and operators.
(function_definition !type declarator: (_)) @implicit
(function_definition declarator: (function_declarator declarator: (operator_name))) @implicit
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
[
  (catch_clause)
  (field_declaration_list)
  (if_statement)
  (switch_statement)
  (template_declaration)
] @scope
(field_declaration declarator: (_) @declare)
[
  (catch_clause parameters: (_ (parameter_declaration declarator: (_) @declare)))
  (template_parameter_list (parameter_declaration declarator: (_) @declare))
  (using_declaration (qualified_identifier name: (identifier) @declare))
]
(try_statement (catch_clause) @catch) @choice
(throw_statement) @stop

(assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(init_declarator
  declarator: (reference_declarator)
  value: [
    (identifier) @lend
    (initializer_list (identifier) @lend)
    (argument_list (identifier) @lend)
  ])
; A constructor may take a reference. The grammar reads `A a( b );` as a function's declaration.
(declaration
  type: (type_identifier) @callee
  declarator: [
    (init_declarator declarator: (identifier) value: (argument_list (identifier) @lend))
    (init_declarator declarator: (identifier) value: (initializer_list (identifier) @lend))
    (function_declarator parameters: (_ (parameter_declaration type: (_) @lend !declarator)))
  ])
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
