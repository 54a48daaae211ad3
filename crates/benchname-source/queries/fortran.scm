[(identifier) (statement_label_reference)] @use
(keyword_argument name: (_) @not_variable)

[(function) (subroutine)] @function
(program) @function @entry
; Inside a function, its name is the variable for its result.
(function (function_statement name: (_) @function_name @hoist)) @function
(subroutine (subroutine_statement name: (_) @function_name)) @function
(parameters (identifier) @parameter)
(interface) @skip

(block_construct) @scope
(do_loop) @loop_endless
(do_loop (do_statement (loop_control_expression . (identifier) @loop_item) @loop_items))
(do_loop (do_statement (while_statement (_) @loop_test)))

(if_statement (parenthesized_expression) @test) @branch
(if_statement [(elseif_clause (parenthesized_expression) @test) @clause (else_clause) @else])
(select_case_statement (selector) @subject (case_statement) @clause) @branch
(select_case_statement
  [(case_statement (case_value_range_list (_) @case)) (case_statement (default)) @else])

(keyword_statement "exit") @break
(keyword_statement "cycle") @continue
(keyword_statement "return") @return
(keyword_statement [(identifier) (statement_label_reference)]) @jump
(stop_statement) @stop

(variable_declaration declarator: [(identifier) (sized_declarator)] @declare)
(variable_declaration declarator: (init_declarator left: (_) @declare @constant right: (_) @value))
(parameter_assignment . (identifier) @constant . (_) @value)
(_ (statement_label) @hoist @constant . (format_statement) @value)

(assignment_statement left: (_) @assign right: (_) @value)
(write_statement (unit_identifier (identifier) @assign)) @value
(loop_control_expression . (identifier) @change)
[(implicit_statement (implicit_range)) (include_statement) (use_statement)] @reflection_on_undeclared

(subroutine_call subroutine: (_) @callee) @call @statement
(call_expression . (identifier) @callee) @call
[(print_statement) (write_statement)] @call
(subroutine_call subroutine: (_) @_callee (#any-of? @_callee "cpu_time" "system_clock")) @clock
