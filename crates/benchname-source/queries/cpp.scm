; These add to the patterns of C.

(lambda_expression) @function
(lambda_expression declarator: (_ parameters: (_ (parameter_declaration) @parameter)))
(function_definition
  declarator: (function_declarator
    parameters: (_ (optional_parameter_declaration default_value: (_) @value) @parameter)))
; Methods, constructors, destructors and operators may run without a call in the source.
[
  (function_definition !type declarator: (_))
  (function_definition
    declarator: (function_declarator declarator: [(operator_name) (qualified_identifier)]))
  (namespace_definition name: (_))
] @unknown

(for_range_loop declarator: (_) @declare @change) @scope @loop
(for_range_loop
  declarator: [(identifier) (pointer_declarator) (reference_declarator (identifier))] @loop_item
  right: (_) @loop_items)
[(if_statement) (switch_statement)] @scope
(throw_statement) @stop

; A member or a qualified name may hide a variable, or be one that is hidden.
[
  (array_declarator declarator: (field_identifier) @ambiguous)
  (field_declaration declarator: (field_identifier) @ambiguous)
  (pointer_declarator declarator: (field_identifier) @ambiguous)
  (qualified_identifier name: (identifier) @ambiguous)
  (reference_declarator (field_identifier) @ambiguous)
  (template_parameter_list (_ declarator: (identifier) @ambiguous))
]
; An assignment is itself a reference to its variable.
(parenthesized_expression
  [(assignment_expression left: (_) @ambiguous) (update_expression argument: (_) @ambiguous)])
; With these, any declaration may be that of a reference.
[
  (alias_declaration type: (_ declarator: (abstract_reference_declarator)))
  (decltype)
  (type_definition declarator: (reference_declarator))
] @reflection
; A `mutable` lambda changes copies of variables.
(lambda_expression declarator: (_ (type_qualifier))) @unknown
; The grammar reads `A a( b );` as the declaration of a function.
(declaration
  declarator: (function_declarator
    parameters: (_ (parameter_declaration type: (type_identifier) @ambiguous !declarator))))

(assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(call_expression
  function: (field_expression argument: (identifier) @push field: (_) @_method)
  arguments: (_ . (_) @value)
  (#any-of? @_method "push_back"))

(expression_statement (binary_expression operator: "<<") @call @statement)
; What the grammar makes of that statement when it is pasted outside a function.
(parameter_pack_expansion pattern: (binary_expression operator: "<<") @call)
(qualified_identifier name: (identifier) @clock (#any-of? @clock "now"))
(call_expression function: (template_function name: (identifier) @callee)) @call
