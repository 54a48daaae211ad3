[(identifier) (shorthand_property_identifier) (shorthand_property_identifier_pattern)] @use

[
  (arrow_function)
  (field_definition)
  (function_declaration)
  (function_expression)
  (generator_function)
  (generator_function_declaration)
  (method_definition)
] @function
(function_declaration name: (identifier) @function.name) @function
(variable_declarator
  name: (identifier) @function.name
  value: [(arrow_function) (function_expression)] @function)
(function_expression name: (_) @declare)
(arrow_function parameter: (_) @parameter)
(formal_parameters [(array_pattern) (identifier) (object_pattern) (rest_pattern)] @parameter)
(formal_parameters (assignment_pattern left: (_) @parameter right: (_) @value))

[(catch_clause) (for_in_statement) (for_statement) (statement_block) (switch_body)] @scope

[(do_statement) (for_in_statement) (while_statement)] @loop
(for_statement) @loop.endless
(for_statement initializer: (_) @before)
(for_statement condition: (_) @loop.test)
(for_statement increment: (_) @loop.update)
(while_statement condition: (_) @loop.test)
(do_statement condition: (_) @loop.test.last)
(for_in_statement
  left: [(identifier) (array_pattern . (identifier) . (identifier))] @loop.item
  operator: "of"
  right: (_) @loop.items)
(call_expression
  function: (member_expression object: (_) @loop.items property: (_) @_method)
  arguments: (_ . (_) @loop.callback)
  (#any-of? @_method "forEach" "map")) @loop

(if_statement condition: (_) @test) @choice
(if_statement alternative: (_) @else)
(ternary_expression condition: (_) @test alternative: (_) @else) @choice
(binary_expression left: (_) @before @test operator: "&&") @choice
(binary_expression left: (_) @before @test.not operator: "||") @choice
(binary_expression left: (_) @before operator: "??") @choice
[
  (assignment_pattern)
  (object_assignment_pattern)
  (augmented_assignment_expression operator: ["&&=" "||=" "??="])
  (call_expression optional_chain: (_))
] @choice
(switch_statement value: (_) @subject) @switch
(switch_statement body: (_ [(switch_case value: (_) @case) @clause (switch_default) @else]))
(try_statement handler: (_) @catch) @choice
(try_statement finalizer: (_) @after @finally)

(break_statement !label) @break
(continue_statement !label) @continue
[(break_statement label: (_)) (continue_statement label: (_))] @jump
(return_statement) @return
(return_statement (_) @value) @return
(throw_statement) @stop

(variable_declaration (variable_declarator name: (_) @hoist))
(lexical_declaration (variable_declarator name: (_) @declare))
(lexical_declaration (variable_declarator name: (_) @reset !value))
(catch_clause parameter: (_) @declare)
(class_declaration name: (_) @hoist)
(for_in_statement kind: ["const" "let"] left: (_) @declare)
(for_in_statement kind: "var" left: (_) @hoist)
(for_in_statement left: (_) @change)

(variable_declarator name: (_) @assign value: (_) @value)
(variable_declarator
  name: (object_pattern
    [
      (shorthand_property_identifier_pattern) @assign @member
      (pair_pattern key: (property_identifier) @member value: (identifier) @assign)
    ])
  value: (_) @value)
(assignment_expression left: (_) @assign right: (_) @value)
(augmented_assignment_expression left: (_) @append operator: "+=" right: (_) @value)
(augmented_assignment_expression left: (_) @update right: (_) @value)
(update_expression argument: (_) @update)
(unary_expression operator: "delete" argument: (_) @mutate)
(call_expression
  function: (member_expression object: (identifier) @push property: (_) @_method)
  arguments: (_ . (_) @value)
  (#any-of? @_method "push"))
(call_expression
  function: (member_expression
    object: [(call_expression) (identifier) (member_expression) (subscript_expression)] @mutate
    property: (_) @_method)
  (#any-of? @_method "copyWithin" "fill" "pop" "push" "reverse" "shift" "sort" "splice" "unshift"))

(import_statement
  (import_clause
    [
      (identifier) @declare @constant
      (namespace_import (identifier) @declare @constant)
      (named_imports (import_specifier name: (identifier) @declare @constant @member !alias))
      (named_imports
        (import_specifier name: [(identifier) "default"] @member alias: (_) @declare @constant))
    ])) @value
(export_statement
  declaration: [
    (function_declaration name: (_) @export)
    (_ (variable_declarator name: (_) @export))
  ])

(call_expression
  function: (parenthesized_expression [(arrow_function) (function_expression)] @callee)) @call
(call_expression function: (_) @callee) @call
(new_expression constructor: (_) @callee) @call
; A call whose callback is half-typed falls apart, but its name is whole.
(ERROR (identifier) @callee . "(" . (_) @call . ",")
(call_expression function: (identifier) @reflection.write (#any-of? @reflection.write "eval"))
(with_statement) @reflection.write
(assignment_expression
  left: (subscript_expression object: (identifier) @reflection.write)
  (#any-of? @reflection.write "arguments"))
(method_definition "get" name: (_) @getter)
(call_expression
  function: (member_expression property: (_) @_method)
  arguments: (_ . (_) . (string (string_fragment) @getter))
  (#any-of? @_method "defineProperty"))
[(await_expression) (yield_expression)] @suspend
